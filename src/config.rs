//! Flags and their variables.

use std::{
    net::IpAddr,
    num::{NonZeroU16, NonZeroU32, NonZeroUsize},
    path::PathBuf,
};

use clap::{Args, Parser, Subcommand, ValueEnum, builder::BoolishValueParser};
use ipnet::IpNet;

use crate::{
    accounts::AdminToken,
    http::location::PublicUrl,
    players::Name,
    webhooks::{ReceiverUrl, Secret},
};

/// Serves five-in-a-row games over HTTP.
#[derive(Parser)]
#[command(version)]
#[expect(clippy::doc_markdown, reason = "these comments are the help text")]
pub struct Cli {
    /// sqlite://FILE, or postgres://USER:PASSWORD@HOST/DATABASE for several replicas
    #[arg(
        long,
        env,
        global = true,
        value_name = "URL",
        default_value = "sqlite://gomoku.db",
        hide_env_values = true
    )]
    pub database_url: String,
    #[command(flatten)]
    pub server: Settings,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Copies the SQLite database to a new file, safely even while it is in use
    Backup {
        /// Where to write the copy
        file: PathBuf,
    },
    /// Connects a Gomocup engine to a server, as a player
    Bot(gomoku_bot::Settings),
    /// Copies the whole SQLite database into an empty PostgreSQL one
    CopyTo {
        /// The PostgreSQL database's URL
        url: String,
    },
    /// Prints a new token for a player. A guest becomes registered and keeps their record
    Token {
        /// The player's name
        name: Name,
    },
}

#[derive(Args)]
pub struct Settings {
    /// The address to listen on
    #[arg(long, env = "GOMOKU_BIND", value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    pub bind: String,
    /// Seats only registered players and the AI
    #[arg(long, env = "GOMOKU_NO_GUESTS", value_parser = BoolishValueParser::new())]
    pub no_guests: bool,
    /// Whether people may register and rename themselves, or only /admin does that
    #[arg(long, env = "GOMOKU_REGISTRATION", value_name = "POLICY", default_value = "open")]
    pub registration: Registration,
    /// Turns on /admin, which takes this as a bearer token
    #[arg(long, env = "GOMOKU_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    pub admin_token: Option<AdminToken>,
    /// The address that clients use, with any path prefix that a proxy strips
    #[arg(long, env = "GOMOKU_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<PublicUrl>,
    /// Where to post challenges, starts, turns and results
    #[arg(
        long,
        env = "GOMOKU_WEBHOOK_URL",
        value_name = "URL",
        requires = "webhook_secret",
        hide_env_values = true
    )]
    pub webhook_url: Option<ReceiverUrl>,
    /// What signs those posts: whsec_ and then a key in base64
    #[arg(
        long,
        env = "GOMOKU_WEBHOOK_SECRET",
        value_name = "SECRET",
        requires = "webhook_url",
        hide_env_values = true
    )]
    pub webhook_secret: Option<Secret>,
    /// How long a turn of a rated game may last, where no clock or deadline limits it
    #[arg(long, env = "GOMOKU_RATED_IDLE", value_name = "SECONDS", default_value = "1209600")]
    pub rated_idle: NonZeroU32,
    /// Requests a second for each client, with a burst of five seconds' worth; 0 is no limit
    #[arg(long, env = "GOMOKU_RATE_LIMIT", value_name = "N", default_value_t = 200)]
    pub rate_limit: u32,
    /// Proxies whose X-Forwarded-For is believed: addresses or networks, separated by commas
    #[arg(long, env = "GOMOKU_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,
    /// How long a request's body may take to arrive
    #[arg(long, env = "GOMOKU_BODY_TIMEOUT", value_name = "SECONDS", default_value = "10")]
    pub body_timeout: NonZeroU16,
    /// How many deep searches, and how many analyses, run at once [default: the cores, at most 8]
    #[arg(long, env = "GOMOKU_AI_THREADS", value_name = "N")]
    pub ai_threads: Option<NonZeroU16>,
    /// How many threads one search at level 8, or one analysis, uses
    #[arg(long, env = "GOMOKU_SEARCH_THREADS", value_name = "N", default_value = "1")]
    pub search_threads: NonZeroUsize,
    /// How many event streams may be open at once
    #[arg(long, env = "GOMOKU_MAX_STREAMS", value_name = "N", default_value_t = 20_000)]
    pub max_streams: usize,
    /// What to log: a level such as warn, or a filter such as info,gomoku=debug
    #[arg(long, env = "GOMOKU_LOG", value_name = "FILTER", default_value = "info")]
    pub log: String,
    /// How to write logs to standard error [default: text on a terminal, else json]
    #[arg(long, env = "GOMOKU_LOG_FORMAT", value_name = "FORMAT")]
    pub log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Registration {
    Open,
    Closed,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .or(Err("expected an address such as 10.0.0.2, or a network such as 10.0.0.0/8"))
}
