//! Drives the built binary as a user would, in folders outside the checkout.

mod adequacy;
mod bad_input;
mod bundles;
mod catalog;
mod coercion;
mod convert;
mod corpus;
mod data;
mod effects;
mod every_type;
mod export;
mod faults;
mod forms;
mod gpu_check;
mod oracle;
mod query;
mod released;
mod reports;
mod sandbox;
mod scenarios;
mod session;
mod shrinking;
mod slips;
mod sql;
mod workflow;
