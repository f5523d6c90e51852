// The one global that the game adds to the language.

declare const console: Record<"log" | "info" | "warn" | "error", (...data: unknown[]) => void>;
