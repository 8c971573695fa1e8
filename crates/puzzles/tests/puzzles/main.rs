//! The puzzles crate, through its public interface.

mod brute_force;
mod exactness;
mod lines;
mod set;
