//! End-to-end tests: projects are built, and their packs run in the simulator.

mod battle;
mod support;

mod building;
mod checking;
mod command;
mod deploying;
mod drawing;
mod experimenting;
mod joining;
mod keeping;
mod neighbours;
mod reference;
mod replaying;
mod roster;
mod selftesting;
mod simulating;
mod soaking;
mod tactics;
mod tutorial;
mod validating;
