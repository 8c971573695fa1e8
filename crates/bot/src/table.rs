//! Plays one game. It acts only on the game as the server has just given it, so any step can fail and be taken again.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow, bail, ensure};
use gomoku_rules::Point;
use serde_json::json;

use super::{
    Bot,
    engine::Swap2Answer,
    engines::START_UP,
    game::{Duty, Game, Status},
    server::{self, Answer},
    timing::Timing,
};

/// How often the game is read when the inbox is silent, which it may be for a dead link.
const POLL: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(250);
/// How many engines may fail at one turn before the bot resigns.
const MAX_FAILURES: u8 = 3;
/// The server's refusals that are the engine's fault.
const ILLEGAL: [&str; 3] = ["point_occupied", "point_out_of_range", "forbidden_point"];

pub struct Table<'a> {
    bot: &'a Bot,
    id: &'a str,
    /// In this turn.
    failures: u8,
}

/// What the engine wants done in a turn.
#[derive(Default)]
struct Plan {
    choice: Option<&'static str>,
    stones: Vec<Point>,
}

impl<'a> Table<'a> {
    pub const fn new(bot: &'a Bot, id: &'a str) -> Self {
        Self { bot, id, failures: 0 }
    }

    /// Until the game is over, or `news` of it ends.
    pub fn play(&mut self, news: &Receiver<()>) {
        loop {
            let pause = match self.step() {
                Ok(Some(pause)) => pause,
                Ok(None) => break,
                Err(error) if error.is("game_not_found") || error.is("invalid_token") => break,
                // The game has moved on, and reading it again shows how.
                Err(error) if error.is("version_conflict") || error.is("game_over") => {
                    Duration::ZERO
                }
                Err(error) => {
                    tracing::warn!(game = self.id, "{error}; trying again");
                    if error.is_final() { POLL } else { RETRY_PAUSE }
                }
            };
            if news.recv_timeout(pause) == Err(RecvTimeoutError::Disconnected) {
                break;
            }
        }
        drop(self.bot.engines.take(self.id));
    }

    pub fn decline(&self, game: &Game, cause: &anyhow::Error) -> Result<(), server::Error> {
        tracing::info!(game = self.id, "declines {}: {cause:#}", game.opponent_of(&self.bot.id));
        self.bot.server.command(&self.path("/abort"), &json!({}))
    }

    /// Does what is due. Unless the game is over, it says how long to wait for news.
    fn step(&mut self) -> Result<Option<Duration>, server::Error> {
        let Answer { body: game, date } = self.bot.server.get::<Game>(&self.path(""))?;
        match game.duty_of(&self.bot.id) {
            None => return Ok((game.status != Status::Over).then_some(POLL)),
            Some(Duty::AnswerChallenge) => self.answer_challenge(&game)?,
            // The protocol cannot ask an engine about a draw or an undo.
            Some(Duty::AnswerOffer) => self.bot.server.delete(&self.path("/offer"))?,
            Some(Duty::Act) => {
                let longest = Duration::from_millis(self.bot.settings.move_ms.get().into());
                self.act(&game, Timing::of(&game, game.color_of(&self.bot.id), date, longest))?;
            }
        }
        Ok(Some(Duration::ZERO))
    }

    fn answer_challenge(&self, game: &Game) -> Result<(), server::Error> {
        let accept = || {
            // An engine tells its colour by counting the stones.
            ensure!(
                game.counted || game.variant.rule != "renju",
                "it is renju from a start position"
            );
            self.bot.ensure_playable(&game.variant)
        };
        if let Err(cause) = accept() {
            return self.decline(game, &cause);
        }
        match self.bot.server.command(&self.path("/join"), &json!({})) {
            Ok(()) => tracing::info!(game = self.id, "accepts {}", game.opponent_of(&self.bot.id)),
            Err(error) if error.is_final() => self.decline(game, &anyhow!(error))?,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn act(&mut self, game: &Game, timing: Timing) -> Result<(), server::Error> {
        if self.failures >= MAX_FAILURES {
            tracing::warn!(
                game = self.id,
                "resigns, as the engine has failed {MAX_FAILURES} times"
            );
            return self.bot.server.command(&self.path("/resign"), &json!({}));
        }
        let fault = match self.think(game, timing).map(|plan| self.carry_out(game, &plan)) {
            Ok(Err(error)) if ILLEGAL.iter().any(|code| error.is(code)) => anyhow!(error),
            Ok(sent) => return sent.inspect(|()| self.failures = 0),
            Err(fault) => fault,
        };
        tracing::warn!(game = self.id, "starting the engine again: {fault:#}");
        drop(self.bot.engines.take(self.id));
        self.failures += 1;
        Ok(())
    }

    fn think(&self, game: &Game, timing: Timing) -> anyhow::Result<Plan> {
        self.bot.ensure_allowed(&game.variant)?;
        let asked = Instant::now();
        let timing = || timing.after(asked.elapsed());
        let stones = game.stones();
        let choices = game.swap2.as_ref().and_then(|swap2| swap2.choices.as_deref());
        let is_swap2 = choices.is_some() || (game.swap2.is_some() && stones.is_empty());

        let loan = self.bot.engines.borrow();
        let kept = self.bot.engines.take(self.id);
        let mut engine = match kept.filter(|engine| !is_swap2 && engine.can_go_on_to(&stones)) {
            Some(engine) => engine,
            None => loan
                .start(&game.variant, timing().until_deadline.unwrap_or(START_UP).min(START_UP))?,
        };
        if is_swap2 {
            return swap2_plan(engine.swap2(&stones, timing())?, choices);
        }
        let color = game.turn.context("no stone is due")?;
        let point = engine.choose(&stones, color, timing())?;
        loan.put_back(self.id, engine);
        Ok(Plan { stones: vec![point], ..Plan::default() })
    }

    /// Each stone says what it follows, so none lands in a position that has changed.
    fn carry_out(&self, game: &Game, plan: &Plan) -> Result<(), server::Error> {
        if let Some(choice) = plan.choice {
            self.bot.server.command(&self.path("/choice"), &json!({"choice": choice}))?;
        }
        for (ply, point) in (game.moves.len()..).zip(&plan.stones) {
            let stone = json!({"point": point.to_string(), "ply": ply});
            self.bot.server.command(&self.path("/moves"), &stone)?;
        }
        Ok(())
    }

    fn path(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.id)
    }
}

/// There are `choices` unless the board is empty.
fn swap2_plan(answer: Swap2Answer, choices: Option<&[String]>) -> anyhow::Result<Plan> {
    let stones = match answer {
        Swap2Answer::Swap => Vec::new(),
        Swap2Answer::Stones(stones) => stones,
    };
    let choice = match (choices, stones.len()) {
        (None, 3) => None,
        (Some(_), 0) => Some("black"),
        (Some(_), 1) => Some("white"),
        (Some(choices), 2) if choices.iter().any(|choice| choice == "two_more") => Some("two_more"),
        (_, count) => bail!("the engine answered SWAP2BOARD with {count} stones"),
    };
    Ok(Plan { choice, stones })
}
