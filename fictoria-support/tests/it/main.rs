//! The rules of support, and the lock graph under any order of events.

mod graph;
mod rules;
