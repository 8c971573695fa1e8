//! Follows the bot's inbox, and gives each game that needs it a table.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        mpsc::{self, SyncSender},
    },
    thread::{self, JoinHandle, sleep},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail};

use super::{
    Bot,
    game::{Duty, Game, Status},
    table::Table,
};

const RECONNECT_PAUSE: Duration = Duration::from_millis(250);
const MAX_RECONNECT_PAUSE: Duration = Duration::from_secs(4);
/// An opponent who has been away for this long no longer keeps other challengers out.
const DORMANT_AFTER: Duration = Duration::from_mins(2);

/// A table's thread, which ends when this is dropped.
struct Handle {
    wake: SyncSender<()>,
    thread: JoinHandle<()>,
    /// Since when the game has been waiting for the opponent.
    idle_since: Option<Instant>,
}

/// It ends only if the server refuses the token.
pub fn follow(bot: &Arc<Bot>) -> Result<()> {
    let mut tables = HashMap::new();
    let mut pause = RECONNECT_PAUSE;
    loop {
        match bot.server.events("/me/events") {
            // Each connection starts with the present state, so nothing is missed in between.
            Ok(events) => {
                for game in events.filter(|data| data != "{}") {
                    match serde_json::from_str(&game) {
                        Ok(game) => attend(bot, &mut tables, &game),
                        Err(error) => tracing::warn!("cannot read an event: {error}"),
                    }
                }
                pause = RECONNECT_PAUSE;
            }
            Err(error) if error.is_final() => {
                bail!(anyhow!(error).context("cannot follow the inbox"))
            }
            Err(error) => {
                tracing::warn!("{error}; trying again");
                pause = (pause * 2).min(MAX_RECONNECT_PAUSE);
            }
        }
        sleep(pause);
    }
}

fn attend(bot: &Arc<Bot>, tables: &mut HashMap<String, Handle>, game: &Game) {
    let duty = game.duty_of(&bot.id);
    tables.retain(|_, table| table.is_in_use());
    if game.status == Status::Over {
        tables.remove(&game.id);
        report_result(bot, game);
    } else if let Some(table) = tables.get_mut(&game.id) {
        table.idle_since =
            if duty.is_some() { None } else { table.idle_since.or(Some(Instant::now())) };
        let _ = table.wake.try_send(());
    } else if duty == Some(Duty::AnswerChallenge) && tables.len() >= bot.settings.games.get() {
        let cause = anyhow!("it is in as many games as --games allows");
        if let Err(error) = Table::new(bot, &game.id).decline(game, &cause) {
            tracing::warn!(game = game.id, "cannot decline a challenge: {error}");
        }
    } else if duty.is_some() {
        let (wake, news) = mpsc::sync_channel(1);
        let (bot, id) = (Arc::clone(bot), game.id.clone());
        let thread = thread::spawn(move || Table::new(&bot, &id).play(&news));
        tables.insert(game.id.clone(), Handle { wake, thread, idle_since: None });
    }
}

impl Handle {
    fn is_in_use(&self) -> bool {
        !self.thread.is_finished()
            && self.idle_since.is_none_or(|since| since.elapsed() < DORMANT_AFTER)
    }
}

fn report_result(bot: &Bot, game: &Game) {
    let Some(result) = &game.result else { return };
    let outcome = match result.winner {
        Some(winner) if winner == game.color_of(&bot.id) => "won",
        Some(_) => "lost",
        None => "drew",
    };
    tracing::info!(
        game = game.id,
        "{outcome} against {} ({})",
        game.opponent_of(&bot.id),
        result.reason
    );
}
