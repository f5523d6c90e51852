// Makes a fresh QuickJS context look like the game's.

/**
 * @param {{ print(level: string, text: string): void, random(): number, now(): number }} host
 * @param {boolean} mayEval
 * @returns {(name: string) => Function} A maker of error classes.
 */
export default function prepare({ print, random, now }, mayEval) {
  const absent = ["queueMicrotask", "performance", "atob", "btoa", "Atomics", "DOMException", "navigator", "gc", "Iterator", "Float16Array"];
  const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  for (const helper of Object.getOwnPropertyNames(iterators)) delete iterators[helper];
  for (const name of absent) Reflect.deleteProperty(globalThis, name);

  /** @param {unknown} value */
  const show = (value) => {
    try {
      return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value);
    } catch {
      return String(value);
    }
  };
  /** @param {string} level */
  const channel = (level) => (/** @type {unknown[]} */ ...values) => print(level, values.map(show).join(" "));
  const console = { log: channel("info"), info: channel("info"), warn: channel("warn"), error: channel("error") };

  // Chance and time come from the seed and the tick, so that a run can be repeated.
  Math.random = random;
  Date.now = now;
  const clock = new Proxy(Date, { construct: (date, parts, target) => Reflect.construct(date, parts.length > 0 ? parts : [now()], target) });
  Object.assign(globalThis, { console, Date: clock });

  if (!mayEval) {
    const refuse = () => {
      throw new EvalError("code from a string needs the capability script_eval");
    };
    const guarded = new Proxy(Function, { apply: refuse, construct: refuse });
    Function.prototype.constructor = guarded;
    Object.assign(globalThis, { eval: refuse, Function: guarded });
  }

  return (name) => {
    const made = class extends Error {};
    made.prototype.name = name;
    return Object.defineProperty(made, "name", { value: name });
  };
}
