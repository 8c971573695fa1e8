//! The real binary on a real database, over HTTP.
//!
//! The database is SQLite, or PostgreSQL if `GOMOKU_TEST_POSTGRES` holds the URL of a server on
//! which the tests may create databases.
#![allow(clippy::unwrap_used)]

mod accounts;
mod admin;
mod ai;
mod analysis;
mod archives;
mod authority;
mod bad_requests;
mod blocks;
mod bots;
mod clocks;
mod compression;
mod consent;
mod copy;
mod deadlines;
mod durability;
mod erasure;
mod events;
mod fair_play;
mod faults;
mod files;
mod games;
mod harness;
mod headers;
mod identity;
mod inbox;
mod later_replies;
mod limits;
mod lists;
mod lobby;
mod openings;
mod operator;
mod outside_data;
mod postgres_faults;
mod proxy;
mod puzzles;
mod ratings;
mod records;
mod released;
mod replicas;
mod retries;
mod reviews;
mod seeks;
mod service;
mod shares;
mod sign_in;
mod statistics;
mod storm;
mod swap2;
mod tournaments;
mod undo;
