//! Plays one game after another, and checks each answer against what it asked for.

use anyhow::{Context, Result, ensure};
use gomoku_rules::Rule;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::{
    Soak,
    fleet::{PATIENCE, PAUSE, Request},
    ledger::{Color, Game},
};
use crate::games::{Member, any_two};

/// Short enough that a restart now and then makes a flag fall.
const CLOCK_SECONDS: u64 = 2;

struct Table<'a> {
    soak: &'a Soak,
    /// The last answer.
    game: Game,
    is_timed: bool,
}

pub async fn play_games(soak: &Soak) -> Result<()> {
    while soak.killing.get() {
        let mut table = Table::open(soak).await?;
        table.play().await?;
        while table.game.result.is_some() && one_in(3) {
            table.rematch().await?;
            table.play().await?;
        }
    }
    Ok(())
}

/// Waits until the game satisfies `is_due`, which nobody has to ask for.
pub async fn await_game(soak: &Soak, game: &Game, is_due: fn(&Game) -> bool) -> Result<Game> {
    let poll = async {
        loop {
            let stored = soak.fleet.get(&soak.members[0], &game.path()).await?;
            let stored: Game = serde_json::from_value(stored)?;
            ensure!(game.leads_to(&stored), "{game:?} was answered, and {stored:?} is stored");
            if is_due(&stored) {
                return Ok(stored);
            }
            sleep(PAUSE).await;
        }
    };
    timeout(PATIENCE, poll).await.with_context(|| format!("{game:?} is left waiting"))?
}

fn one_in(chances: u8) -> bool {
    fastrand::u8(..chances) == 0
}

impl<'a> Table<'a> {
    /// Against the AI, by a challenge, or with an open seat.
    async fn open(soak: &'a Soak) -> Result<Self> {
        let [host, guest] = any_two(soak.members.len()).map(|number| &soak.members[number]);
        let against_ai = one_in(3);
        let is_timed = !against_ai && one_in(3);
        let white = if against_ai {
            json!({"ai_level": fastrand::u8(1..=5)})
        } else if one_in(2) {
            json!({"name": guest.name})
        } else {
            json!({"open": true})
        };
        let settings = json!({
            "rule": fastrand::choice(Rule::ALL).map(Rule::name),
            "rated": one_in(2),
            "clock": is_timed.then(|| json!({"initial_s": CLOCK_SECONDS})),
            "white": white,
        });
        let body = settings.to_string();
        let request = Request { by: host, method: "POST", path: "/games", body, hurried: false };
        let (status, answer) = soak.fleet.send(&request).await?;
        ensure!(status == 201, "{settings}: {answer}");

        let mut table = Self { soak, game: serde_json::from_value(answer)?, is_timed };
        soak.ledger.enter(&table.game);
        if !against_ai {
            table.command(guest, "join", json!({})).await?;
        }
        Ok(table)
    }

    /// Plays to a result, or now and then leaves while the AI owes a reply.
    async fn play(&mut self) -> Result<()> {
        let length = fastrand::usize(4..30);
        while self.game.turn.is_some() {
            if self.game.awaits_ai() {
                if one_in(10) {
                    self.soak.ledger.count("games left with the AI to move");
                    break;
                }
                self.wait_until(|game| !game.awaits_ai()).await?;
            } else if self.game.moves.len() >= length {
                self.finish().await?;
            } else if self.game.moves.len() >= 4 && one_in(8) {
                self.interrupt().await?;
            } else {
                self.place_stone().await?;
            }
        }
        Ok(())
    }

    async fn place_stone(&mut self) -> Result<()> {
        let Some(color) = self.game.turn else { return Ok(()) };
        let before = self.game.clone();
        let point = loop {
            let point = format!("{}{}", fastrand::char('d'..='l'), fastrand::u8(4..=12));
            if before.moves.iter().chain(&before.forbidden).all(|taken| taken.point != point) {
                break point;
            }
        };
        let hurried = before.has_ai() && one_in(2);
        if !self.send(self.member(color)?, "moves", json!({"point": point}), hurried).await? {
            return Ok(());
        }

        let added = self.game.moves.strip_prefix(before.moves.as_slice()).unwrap_or_default();
        let most = if before.has_ai() { 2 } else { 1 };
        ensure!(
            added.first().is_some_and(|stone| stone.point == point) && added.len() <= most,
            "{point} turned {before:?} into {:?}",
            self.game
        );
        if self.game.awaits_ai() {
            self.soak.ledger.count("moves answered before the AI's reply");
        }
        Ok(())
    }

    /// An undo or an offer that is not taken up, and then a move.
    async fn interrupt(&mut self) -> Result<()> {
        let color = self.game.turn.context("the game is over")?;
        let before = self.game.clone();
        if !before.rated && (before.has_ai() || one_in(2)) {
            let plies = json!({"plies": 2});
            let mut undone = self.command(self.member(color)?, "undo", plies.clone()).await?;
            if undone && !before.has_ai() {
                undone = self.command(self.member(color.other())?, "undo", plies).await?;
            }
            let kept = &before.moves[..before.moves.len() - 2];
            ensure!(
                !undone || self.game.moves == kept,
                "an undo of {before:?} gave {:?}",
                self.game
            );
        } else if !before.has_ai() {
            self.command(self.member(color.other())?, "draw", json!({})).await?;
        }
        self.place_stone().await
    }

    /// By a fallen flag, by agreement, or by either side's resignation.
    async fn finish(&mut self) -> Result<()> {
        let mut color = self.game.turn.context("the game is over")?;
        if self.is_timed && one_in(3) {
            return self.wait_until(|game| game.result.is_some()).await;
        }
        if !self.game.has_ai() && one_in(4) {
            if self.command(self.member(color)?, "draw", json!({})).await? {
                self.command(self.member(color.other())?, "draw", json!({})).await?;
            }
        } else {
            if !self.game.has_ai() && one_in(2) {
                color = color.other();
            }
            self.command(self.member(color)?, "resign", json!({})).await?;
        }
        ensure!(self.game.result.is_some(), "{:?} has not ended", self.game);
        Ok(())
    }

    /// Each person asks for it, and the table moves on to the new game.
    async fn rematch(&mut self) -> Result<()> {
        let path = format!("{}/rematch", self.game.path());
        let people: Vec<_> = Color::ALL.into_iter().flat_map(|color| self.member(color)).collect();
        for by in people {
            let request =
                Request { by, method: "POST", path: &path, body: String::new(), hurried: false };
            let (status, answer) = self.soak.fleet.send(&request).await?;
            ensure!(status < 300, "{path}: {answer}");
            self.enter(serde_json::from_value(answer)?);
        }
        ensure!(self.game.turn.is_some(), "the rematch {:?} has not begun", self.game);
        self.soak.ledger.count("rematches");
        Ok(())
    }

    async fn command(&mut self, by: &Member, route: &'static str, body: Value) -> Result<bool> {
        self.send(by, route, body, false).await
    }

    /// Says whether the command was carried out. The only excuse is a flag that fell first.
    async fn send(
        &mut self,
        by: &Member,
        route: &'static str,
        body: Value,
        hurried: bool,
    ) -> Result<bool> {
        let path = format!("{}/{route}", self.game.path());
        let request = Request { by, method: "POST", path: &path, body: body.to_string(), hurried };
        let (status, answer) = self.soak.fleet.send(&request).await?;
        if status == 409 && self.is_timed {
            self.wait_until(|_| true).await?;
            let reason = self.game.result.as_ref().map(|result| result.reason.as_str());
            ensure!(reason == Some("timeout"), "{path}: {answer}");
            self.soak.ledger.count("commands too late for the clock");
            return Ok(false);
        }
        ensure!(status < 300, "{path}: {answer}");

        let game: Game = serde_json::from_value(answer)?;
        // A command that took effect twice would have made two versions.
        ensure!(
            game.version == self.game.version + 1,
            "{path} turned {:?} into {game:?}",
            self.game
        );
        self.enter(game);
        self.soak.ledger.count(route);
        Ok(true)
    }

    async fn wait_until(&mut self, is_due: fn(&Game) -> bool) -> Result<()> {
        let game = await_game(self.soak, &self.game, is_due).await?;
        self.enter(game);
        Ok(())
    }

    fn enter(&mut self, game: Game) {
        self.soak.ledger.enter(&game);
        self.game = game;
    }

    fn member(&self, color: Color) -> Result<&'a Member> {
        let name = self.game.seat(color).name.as_ref();
        self.soak
            .members
            .iter()
            .find(|member| Some(&member.name) == name)
            .context("no member has that seat")
    }
}
