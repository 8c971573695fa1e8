use std::{
    ffi::OsString,
    num::{NonZeroU32, NonZeroUsize},
};

use clap::Args;
use gomoku_rules::Rule;
use ureq::http::Uri;

/// The flags of `gomoku bot`.
#[derive(Args)]
#[group(skip)]
pub struct Settings {
    /// The server's address, with any path prefix
    #[arg(long, env = "GOMOKU_BOT_SERVER", value_name = "URL", default_value = "http://127.0.0.1:8080", value_parser = address)]
    pub(crate) server: String,
    /// The token of a player who is marked as a bot
    #[arg(long, env = "GOMOKU_BOT_TOKEN", hide_env_values = true)]
    pub(crate) token: Option<String>,
    /// Without a token, registers a bot of this name and prints its token
    #[arg(long, env = "GOMOKU_BOT_NAME")]
    pub(crate) name: Option<String>,
    /// Joins this tournament. It may be given more than once
    #[arg(long = "tournament", env = "GOMOKU_BOT_TOURNAMENT", value_name = "ID", value_delimiter = ',', value_parser = id)]
    pub(crate) tournaments: Vec<String>,
    /// The rules that the engine knows
    #[arg(
        long,
        env = "GOMOKU_BOT_RULES",
        value_delimiter = ',',
        default_value = "freestyle,standard,renju,caro"
    )]
    pub(crate) rules: Vec<Rule>,
    /// How many games it takes on at once, each with an engine process
    #[arg(long, env = "GOMOKU_BOT_GAMES", value_name = "N", default_value = "4")]
    pub(crate) games: NonZeroUsize,
    /// The longest that the engine may think about a move. A short clock gives it less
    #[arg(long, env = "GOMOKU_BOT_MOVE_MS", value_name = "MS", default_value = "5000")]
    pub(crate) move_ms: NonZeroU32,
    /// The engine's program, and any arguments for it
    #[arg(required = true, trailing_var_arg = true)]
    pub(crate) engine: Vec<OsString>,
}

fn address(text: &str) -> Result<String, &'static str> {
    match text.parse::<Uri>() {
        Ok(url) if matches!(url.scheme_str(), Some("http" | "https")) && url.query().is_none() => {
            Ok(text.trim_end_matches('/').to_owned())
        }
        _ => Err("expected an address such as https://example.com/gomoku"),
    }
}

fn id(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || !text.chars().all(|c| c.is_ascii_alphanumeric()) {
        return Err("expected the `id` of a tournament");
    }
    Ok(text.to_owned())
}
