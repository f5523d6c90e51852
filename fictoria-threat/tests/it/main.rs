//! The public API, held against made-up fights whose truth is known.

mod cycle;
mod ledger;
mod rates;
mod settings;
mod survival;
mod table;
mod target;
