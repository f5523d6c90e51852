// Runs the author's script, and lets command blocks do what it can.

import { logOnce } from "../log.js";
import "./commands.js";

// Imported like this, a script that fails to load does not take the host with it.
import("../author.js").catch((error) => logOnce("the project's own script failed", error));
