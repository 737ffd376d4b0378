mod harness;
mod store;
mod tables;
