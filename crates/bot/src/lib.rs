//! `gomoku bot`: a Gomocup engine as a player. It is a client of the public API, like any other.

mod engine;
mod engines;
mod game;
mod inbox;
mod server;
mod settings;
mod table;
mod timing;

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use engine::Engine;
use engines::Engines;
use game::Variant;
use serde::Deserialize;
use serde_json::json;
use server::Server;
pub use settings::Settings;

/// What all of a bot's threads share.
struct Bot {
    /// Its player's.
    id: String,
    server: Server,
    engines: Engines,
    settings: Settings,
}

#[derive(Deserialize)]
struct Player {
    id: String,
    name: String,
    bot: bool,
}

#[derive(Deserialize)]
struct Registration {
    token: String,
}

#[derive(Deserialize)]
struct Tournament {
    name: String,
    /// There is none over the board.
    game: Option<Variant>,
}

/// Plays until its token stops working. It blocks the thread.
///
/// # Errors
///
/// If the engine cannot be started, a tournament cannot be joined, or the token does not work.
pub fn run(settings: Settings) -> anyhow::Result<()> {
    inbox::follow(&Arc::new(Bot::connect(settings)?))
}

impl Bot {
    fn connect(settings: Settings) -> anyhow::Result<Self> {
        // A wrong path shows before a name is taken.
        drop(Engine::spawn(&settings.engine)?);
        let server = sign_in(&settings)?;
        let player: Player = server.get("/me").context("cannot sign in")?.body;
        ensure!(player.bot, "{} is not marked as a bot; register one with --name", player.name);
        let engines = Engines::new(settings.engine.clone(), settings.games.get());
        let bot = Self { id: player.id, server, engines, settings };
        for id in &bot.settings.tournaments {
            bot.join_tournament(id).with_context(|| format!("cannot join the tournament {id}"))?;
        }
        tracing::info!("{} is ready to play", player.name);
        Ok(bot)
    }

    fn join_tournament(&self, id: &str) -> anyhow::Result<()> {
        let path = format!("/tournaments/{id}");
        let Tournament { name, game } = self.server.get(&path)?.body;
        self.ensure_playable(&game.context("it is played over the board")?)?;
        match self.server.command(&format!("{path}/join"), &json!({})) {
            Ok(()) => tracing::info!("joined {name}"),
            // A bot that is started again with the same flags must still start.
            Err(error) if error.is("tournament_over") => tracing::info!("{name} is over"),
            Err(error) => bail!(error),
        }
        Ok(())
    }

    /// Asks the engine what the protocol lets it say.
    fn ensure_playable(&self, variant: &Variant) -> anyhow::Result<()> {
        self.ensure_allowed(variant)?;
        self.engines.borrow().try_out(variant)
    }

    fn ensure_allowed(&self, variant: &Variant) -> anyhow::Result<()> {
        let Variant { rule, opening, .. } = variant;
        let is_known = |known: &gomoku_rules::Rule| known.to_string() == *rule;
        ensure!(self.settings.rules.iter().any(is_known), "{rule} is not one of its --rules");
        ensure!(
            matches!(opening.as_str(), "free" | "swap2"),
            "the protocol has no {opening} opening"
        );
        Ok(())
    }
}

fn sign_in(settings: &Settings) -> anyhow::Result<Server> {
    let server = Server::new(&settings.server);
    if let Some(token) = &settings.token {
        return Ok(server.with_token(token));
    }
    let name = settings.name.as_ref().context("give --token, or --name to register a new bot")?;
    let Registration { token } = server
        .post("/players", &json!({"name": name, "bot": true}))
        .with_context(|| format!("cannot register {name}"))?;
    println!("{token}");
    tracing::info!("registered {name}; from now on, give that token as --token");
    Ok(server.with_token(&token))
}
