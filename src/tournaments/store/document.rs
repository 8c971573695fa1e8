//! The stored form of a tournament's entrants and rounds. A new field needs a default.

use gomoku_pairing::{Outcome, Pairing};
use serde::{Deserialize, Serialize};

use super::Cast;
use crate::{
    db,
    players::{Name, PlayerId},
    tournaments::tournament::{Board, Entrant, Header, Person, Tournament, distinct_names},
};

const OUTCOMES: [(Outcome, char); 4] =
    [(Outcome::First, '1'), (Outcome::Second, '2'), (Outcome::Draw, '='), (Outcome::Neither, '0')];

/// A field that a later release adds is refused, as writing the row again would lose it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    entrants: Vec<StoredEntrant>,
    rounds: Vec<Vec<StoredBoard>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredEntrant {
    person: StoredPerson,
    rating: Option<f64>,
    withdrawn: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredPerson {
    Player(i64),
    /// The text and its key.
    Label(String, String),
    Erased,
}

/// The first, the second, the outcome and the game's id.
#[derive(Serialize, Deserialize)]
struct StoredBoard(usize, Option<usize>, Option<char>, Option<String>);

impl Document {
    pub fn parse(text: &str) -> db::Result<Self> {
        serde_json::from_str(text).map_err(db::Error::unreadable)
    }

    pub fn text_of(tournament: &Tournament) -> String {
        let round = |boards: &Vec<Board>| boards.iter().map(StoredBoard::of).collect();
        let document = Self {
            entrants: tournament.entrants.iter().map(StoredEntrant::of).collect(),
            rounds: tournament.rounds.iter().map(round).collect(),
        };
        serde_json::to_string(&document).expect("a document has no fallible field")
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter_map(|entrant| match entrant.person {
            StoredPerson::Player(id) => Some(PlayerId(id)),
            StoredPerson::Label(..) | StoredPerson::Erased => None,
        })
    }

    pub fn into_tournament(self, header: Header, cast: &Cast) -> db::Result<Tournament> {
        let field = self.entrants.len();
        let round = |boards: &Vec<StoredBoard>| boards.iter().map(|one| one.board(field)).collect();
        let rounds = self.rounds.iter().map(round).collect::<Option<Vec<Vec<_>>>>();
        Ok(Tournament {
            header,
            entrants: self.entrants(cast),
            rounds: rounds.ok_or_else(|| db::Error::unreadable("a pairing is damaged"))?,
        })
    }

    fn entrants(&self, cast: &Cast) -> Vec<Entrant> {
        let people: Vec<_> = self.entrants.iter().map(|entrant| entrant.person(cast)).collect();
        let named = distinct_names(&people).into_iter().zip(people);
        let entrant = |((name, person), stored): (_, &StoredEntrant)| Entrant {
            name,
            person,
            rating: stored.rating,
            withdrawn: stored.withdrawn,
        };
        named.zip(&self.entrants).map(entrant).collect()
    }
}

impl StoredEntrant {
    fn of(entrant: &Entrant) -> Self {
        let person = match &entrant.person {
            Person::Player { identity, .. } => StoredPerson::Player(identity.id.0),
            Person::Label(name) => StoredPerson::Label(name.to_string(), name.key().to_owned()),
            Person::Erased => StoredPerson::Erased,
        };
        Self { person, rating: entrant.rating, withdrawn: entrant.withdrawn }
    }

    fn person(&self, cast: &Cast) -> Person {
        match &self.person {
            StoredPerson::Player(id) => cast.get(&PlayerId(*id)).map_or(Person::Erased, |player| {
                Person::Player { identity: player.identity.clone(), suspended: player.suspended }
            }),
            StoredPerson::Label(text, key) => {
                Person::Label(Name::stored(text.clone(), key.clone()))
            }
            StoredPerson::Erased => Person::Erased,
        }
    }
}

impl StoredBoard {
    fn of(&Board { pairing, game }: &Board) -> Self {
        let outcome = OUTCOMES.iter().find(|(outcome, _)| Some(*outcome) == pairing.outcome);
        let game = game.map(|id| id.to_string());
        Self(pairing.first, pairing.second, outcome.map(|(_, sign)| *sign), game)
    }

    /// `field` is the number of entrants.
    fn board(&self, field: usize) -> Option<Board> {
        let Self(first, second, sign, game) = self;
        let outcome = match sign {
            Some(sign) => Some(OUTCOMES.iter().find(|(_, known)| known == sign)?.0),
            None => None,
        };
        let players = second.map_or(Pairing::bye(*first), |second| Pairing::game(*first, second));
        let game = game.as_deref().map(str::parse).transpose().ok()?;
        let board = Board { pairing: players.with_outcome(outcome), game };
        players.players().all(|entrant| entrant < field).then_some(board)
    }
}
