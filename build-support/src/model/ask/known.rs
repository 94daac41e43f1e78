//! What one question has found out about a list, kept so that many on a long list cost little more than one.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::kinds::drops::{DropGroup, Reach};

#[derive(Default)]
pub(super) struct Known {
    /// Each loot table as a list, by its label.
    pub loot: HashMap<String, Arc<DropGroup>>,
    /// By the group, the list and the level.
    pub reaches: HashMap<(*const DropGroup, usize, u32), Rc<Reach>>,
    /// For each enum, the variant of each outcome's name.
    pub variants: HashMap<String, HashMap<String, usize>>,
}
