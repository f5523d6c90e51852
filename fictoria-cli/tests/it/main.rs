//! End-to-end tests: projects are built, and their packs run in the simulator.

mod support;

mod command;
