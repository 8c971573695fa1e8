use std::time::Duration;

use gomoku_engine::Strength;
use gomoku_rules::{
    Phase, Seat, Timestamp,
    referee::{self, Action},
};

use super::{Error, GameId, Holder, Source, TournamentId};
use crate::players::{Identity, PlayerId};

/// How long a game may wait for a player before it is aborted.
pub const MAX_WAIT: Duration = Duration::from_hours(24);

/// How many offers a seat may make in one turn.
pub const MAX_OFFERS: u8 = 3;

/// How many challenges one player may have open to another.
pub const MAX_CHALLENGES: u8 = 20;

/// A game as the service keeps it: the play, and who and what surrounds it.
#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Game {
    pub id: GameId,
    /// Raised by each stored change.
    pub version: i64,
    pub play: referee::Game,
    /// By [`Seat::index`].
    pub holders: [Holder; 2],
    pub rated: bool,
    pub public: bool,
    /// Whether it came from a file, or is the rematch of a game that did.
    pub imported: bool,
    /// Whether it came in a file of many. Such a game has ended, and nothing follows from it.
    pub archived: bool,
    pub source: Source,
    pub tournament: Option<TournamentId>,
    pub seed: Seed,
    pub rematch: Option<GameId>,
    /// By seat: how many offers it has made in this turn.
    pub offers: [u8; 2],
    /// By seat, in a rated game: the ratings as they were at its start.
    pub ratings: Option<[f64; 2]>,
    /// By seat, once a rated game is finished.
    pub rating_changes: Option<[f64; 2]>,
    /// The owner of the token that it was made with.
    pub created_by: Option<Identity>,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

/// What the AI's choices derive from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed {
    pub value: u64,
    /// Whether the client gave it. Otherwise it is random and never shown.
    pub chosen: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Waiting,
    Playing,
    Finished,
    Aborted,
}

impl Seed {
    pub fn new(chosen: Option<u64>) -> Self {
        Self { value: chosen.unwrap_or_else(rand::random), chosen: chosen.is_some() }
    }
}

impl Game {
    /// A private, unrated game with a new id and a random seed.
    pub fn new(play: referee::Game, holders: [Holder; 2], now: Timestamp) -> Self {
        Self {
            id: GameId::random(),
            version: 1,
            play: exempt_the_ai(play, &holders),
            holders,
            rated: false,
            public: false,
            imported: false,
            archived: false,
            source: Source::default(),
            tournament: None,
            seed: Seed::new(None),
            rematch: None,
            offers: [0; 2],
            ratings: None,
            rating_changes: None,
            created_by: None,
            created_at: now,
            updated_at: now,
        }
    }

    pub const fn holder(&self, seat: Seat) -> &Holder {
        &self.holders[seat.index()]
    }

    /// The AI's seat and strength, if it plays.
    pub fn ai(&self) -> Option<(Seat, Strength)> {
        Seat::ALL.into_iter().find_map(|seat| Some((seat, self.holder(seat).ai()?)))
    }

    /// The same, if it is the AI's turn.
    pub fn ai_to_act(&self) -> Option<(Seat, Strength)> {
        let seat = self.seat_to_act()?;
        Some((seat, self.holder(seat).ai()?))
    }

    /// While the game is being played.
    pub fn seat_to_act(&self) -> Option<Seat> {
        (self.status() == Status::Playing).then(|| self.play.seat_to_act())
    }

    pub const fn is_live(&self) -> bool {
        matches!(self.status(), Status::Waiting | Status::Playing)
    }

    /// Whether a private player keeps it out of other people's lists.
    pub fn is_hidden(&self) -> bool {
        !self.public && self.holders.iter().filter_map(Holder::player).any(|player| player.private)
    }

    pub const fn status(&self) -> Status {
        match self.play.phase() {
            Phase::Waiting => Status::Waiting,
            Phase::Playing { .. } => Status::Playing,
            Phase::Over(_) => Status::Finished,
            Phase::Aborted => Status::Aborted,
        }
    }

    pub fn has_start_position(&self) -> bool {
        !self.play.given_moves().is_empty() || !self.play.position().start().setup.is_empty()
    }

    /// The seat that `player` holds or is invited to.
    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.holder(seat).id() == Some(player))
    }

    /// When the game will end if nobody does anything.
    pub fn deadline(&self) -> Option<Timestamp> {
        match self.status() {
            Status::Waiting => Some(self.created_at + MAX_WAIT),
            _ => self.play.deadline(),
        }
    }

    /// The game as it has ended by `now` with no command: by its deadline, or by the erasure of a player.
    pub fn lapsed(&self, now: Timestamp) -> Option<Self> {
        self.expired(now).or_else(|| self.abandoned(now))
    }

    fn abandoned(&self, now: Timestamp) -> Option<Self> {
        let seat =
            Seat::ALL.into_iter().find(|&seat| matches!(self.holder(seat), Holder::Erased(_)))?;
        let mut game = self.is_live().then(|| self.clone())?;
        let aborted = game.act(seat, Action::Abort, now);
        aborted.or_else(|_| game.act(seat, Action::Resign, now)).ok()?;
        Some(game)
    }

    fn expired(&self, now: Timestamp) -> Option<Self> {
        if self.deadline()? > now {
            return None;
        }
        let mut game = self.clone();
        let ended =
            game.play.check_deadline(now) || game.play.act(Seat::One, Action::Abort, now).is_ok();
        ended.then_some(game)
    }

    /// Whom `seat` is offered by: the other seat's player, and whoever made the game if that is another.
    pub fn hosts_of(&self, seat: Seat) -> impl Iterator<Item = &Identity> {
        let opponent = self.holder(!seat);
        let maker = self.created_by.as_ref().filter(|maker| opponent.id() != Some(maker.id));
        opponent.player().into_iter().chain(maker)
    }

    pub fn is_abortable(&self) -> bool {
        self.is_live() && self.tournament.is_none() && self.play.underway_after().is_none()
    }

    /// Applies the rules, and the limit on offers. The AI answers each at once, so it has no need of one.
    pub fn act(&mut self, seat: Seat, action: Action, now: Timestamp) -> Result<(), Error> {
        if self.tournament.is_some() && action == Action::Abort {
            return Err(Error::TournamentGame("cannot be aborted; resign, or ask the organiser"));
        }
        let offer_before = self.play.offer();
        let steps_before = self.play.steps().len();
        self.play.act(seat, action, now)?;
        if self.play.steps().len() != steps_before {
            self.offers = [0; 2];
        } else if self.play.offer().is_some()
            && self.play.offer() != offer_before
            && self.ai().is_none()
        {
            self.offers[seat.index()] += 1;
        }
        if self.offers[seat.index()] > MAX_OFFERS { Err(Error::TooManyOffers) } else { Ok(()) }
    }

    /// Whether the id of the rematch is for the players alone. A guest shows that they are one only
    /// by knowing this game's id, which is no secret once it is finished.
    pub fn has_private_rematch(&self) -> bool {
        self.rematch.is_some() && !self.public && !self.holders.iter().any(Holder::is_on_trust)
    }

    /// Whether `viewer` is shown an id that others are not.
    pub fn reveals_rematch_to(&self, viewer: Option<PlayerId>) -> bool {
        self.has_private_rematch() && viewer.is_some_and(|viewer| self.seat_of(viewer).is_some())
    }

    /// Gives a rated game a limit on its turns unless it has one, and a tournament's game its forfeits.
    #[must_use]
    pub fn with_standing_limits(self, idle: Duration) -> Self {
        let mut deadlines = self.play.deadlines();
        if self.rated {
            deadlines.idle.get_or_insert(idle);
        }
        deadlines.forfeit_first_move = self.tournament.is_some();
        Self { play: self.play.with_deadlines(deadlines), ..self }
    }
}

/// The AI's time is not kept.
pub fn exempt_the_ai(play: referee::Game, holders: &[Holder; 2]) -> referee::Game {
    match Seat::ALL.into_iter().find(|seat| holders[seat.index()].ai().is_some()) {
        Some(seat) => play.with_untimed_seat(seat),
        None => play,
    }
}
