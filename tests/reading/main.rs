//! Files as people save them, and the choice of what to learn from.

mod cells;
mod files;
mod kinds;
mod leaks;
mod outcomes;
mod properties;
mod quantities;
mod repeats;
mod support;
mod workbooks;
