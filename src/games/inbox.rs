//! A player's games as they change. Mail only says which game to read again, so none of it is needed twice.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use futures_util::{Stream, stream};

use super::{GameId, Games, Result, Snapshot, listing::GameFilter};
use crate::{
    db::{Page, Paging},
    events::{Mail, Mailbox, Slot},
    players::PlayerId,
    shares::ClientId,
};

/// How many of a player's games are looked up at once.
const PAGE: u8 = 100;
/// Past this many, the games that have ended are forgotten.
const REMEMBERED: usize = 64;

/// A game of the player's has been made, or has changed.
#[derive(Clone, Copy)]
pub struct Notice {
    pub game: GameId,
    pub version: i64,
}

pub enum InboxEvent {
    Game(Arc<Snapshot>),
    /// Every waiting or playing game has been sent.
    Ready,
}

/// A player's mailbox, and its place among the event streams.
pub struct Watch {
    mailbox: Mailbox<PlayerId, Notice>,
    slot: Slot,
}

struct Inbox {
    games: Games,
    player: PlayerId,
    watch: Watch,
    /// The games to read, and to send if they are newer.
    due: VecDeque<GameId>,
    /// The next page of their live games, while those are being gone through.
    catching_up: Option<Paging<i64>>,
    is_ready: bool,
    sent: HashMap<GameId, Sent>,
}

struct Sent {
    version: i64,
    is_live: bool,
}

impl Watch {
    /// The next mail, or `None` at shutdown.
    pub async fn next(&mut self) -> Option<Mail<Notice>> {
        self.slot.stopping.run_until_cancelled(self.mailbox.next()).await
    }
}

impl Games {
    pub fn watch(&self, client: ClientId, player: PlayerId) -> Result<Watch> {
        Ok(Watch { slot: self.streams.admit(client)?, mailbox: self.mailboxes.open(player) })
    }

    /// It ends at shutdown, and if the database fails. The client then connects again.
    pub(super) fn inbox(
        &self,
        client: ClientId,
        player: PlayerId,
    ) -> Result<impl Stream<Item = InboxEvent> + use<>> {
        let inbox = Inbox {
            games: self.clone(),
            player,
            watch: self.watch(client, player)?,
            due: VecDeque::new(),
            catching_up: Some(Paging::first(PAGE)),
            is_ready: false,
            sent: HashMap::new(),
        };
        Ok(stream::unfold(Box::new(inbox), async |mut inbox| {
            let next = inbox
                .next()
                .await
                .inspect_err(|error| tracing::warn!(%error, "an inbox is closed"));
            Some((next.ok()??, inbox))
        }))
    }
}

impl Inbox {
    async fn next(&mut self) -> Result<Option<InboxEvent>> {
        loop {
            if let Some(id) = self.due.pop_front() {
                // Boxed, so that an idle inbox holds no room for it.
                let game = Box::pin(self.games.readable_game(id)).await?;
                if let Some(game) = game.filter(|game| self.is_news(game.id, game.version))
                    && game.seat_of(self.player).is_some()
                {
                    self.remember(&game);
                    return Ok(Some(InboxEvent::Game(game)));
                }
            } else if let Some(paging) = self.catching_up.take() {
                let filter = GameFilter::live_games_of(self.player);
                let Page { items, next } =
                    Box::pin(self.games.own_game_ids(&filter, &paging)).await?;
                self.due.extend(items);
                self.catching_up = next.map(|last| paging.following(last));
            } else if !self.is_ready {
                self.is_ready = true;
                return Ok(Some(InboxEvent::Ready));
            } else {
                let Some(mail) = self.watch.next().await else { return Ok(None) };
                self.open(&mail);
            }
        }
    }

    fn open(&mut self, mail: &Mail<Notice>) {
        match *mail {
            Mail::Message(Notice { game, version }) if self.is_news(game, version) => {
                self.due.push_back(game);
            }
            Mail::Message(_) => {}
            // A game that has ended meanwhile is no longer among the live ones.
            Mail::Missed => {
                self.due.extend(self.sent.keys());
                self.catching_up = Some(Paging::first(PAGE));
            }
        }
    }

    fn is_news(&self, game: GameId, version: i64) -> bool {
        self.sent.get(&game).is_none_or(|sent| sent.version < version)
    }

    fn remember(&mut self, game: &Snapshot) {
        if !game.is_live() && self.sent.len() > REMEMBERED {
            self.sent.retain(|_, sent| sent.is_live);
        }
        self.sent.insert(game.id, Sent { version: game.version, is_live: game.is_live() });
    }
}
