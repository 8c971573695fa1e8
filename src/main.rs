//! The `gomoku` command.

use std::ffi::c_long;

use mimalloc::{MiMalloc, option_set, sys};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// By default, what one thread has freed stays resident for a second while another takes more.
const PURGE_DELAY_MS: c_long = 10;
/// A thread purges only when it next allocates, so a block this large is given back as it is freed.
const PURGE_AT_ONCE_KIB: c_long = 512;

fn main() -> std::process::ExitCode {
    option_set(sys::mi_option_purge_delay, PURGE_DELAY_MS);
    option_set(sys::mi_option_arena_purge_immediate_size, PURGE_AT_ONCE_KIB);
    gomoku::run()
}
