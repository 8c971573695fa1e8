//! Makes one replica's changes to a tournament wait for each other, so that they need not race.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::{Mutex as Turn, OwnedMutexGuard};

use crate::games::TournamentId;

#[derive(Clone, Default)]
pub struct Turns(Arc<Mutex<HashMap<TournamentId, Weak<Turn<()>>>>>);

impl Turns {
    pub async fn wait(&self, id: TournamentId) -> OwnedMutexGuard<()> {
        self.turn(id).lock_owned().await
    }

    fn turn(&self, id: TournamentId) -> Arc<Turn<()>> {
        let mut turns = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        turns.retain(|_, turn| turn.strong_count() > 0);
        let turn = turns.get(&id).and_then(Weak::upgrade).unwrap_or_default();
        turns.insert(id, Arc::downgrade(&turn));
        turn
    }
}
