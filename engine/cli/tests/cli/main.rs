//! Drives the built binary as a user would, in folders outside the checkout.

mod bad_input;
mod catalog;
mod data;
mod every_type;
mod export;
mod faults;
mod gpu_check;
mod oracle;
mod sandbox;
mod shrinking;
mod slips;
mod sql;
mod workflow;
