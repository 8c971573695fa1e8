//! Writes the tables of players, tokens and failed sign-ins.

pub(super) mod failures;
pub(super) mod players;
pub mod tokens;
