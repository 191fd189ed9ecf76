//! Files as people save them, and the choice of what to learn from.

mod cells;
mod containers;
mod encodings;
mod files;
mod kinds;
mod leaks;
mod outcomes;
mod properties;
mod quantities;
mod repeats;
mod sheets;
mod support;
mod workbooks;
