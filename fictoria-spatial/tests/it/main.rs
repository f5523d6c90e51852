//! The public API, held against plain scans.

mod grid;
