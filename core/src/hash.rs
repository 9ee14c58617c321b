//! A general map with our hash function. The runtime of bundles has these names too, for the files that it shares.

use std::hash::BuildHasherDefault;

pub(crate) use crate::key::mixer::Mixer;

pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, BuildHasherDefault<Mixer>>;
