//! A general map with our hash function.

use std::hash::BuildHasherDefault;

use crate::key::mixer::Mixer;

pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<Mixer>>;
