/// What [`PlayerList`](crate::PlayerList)s know of one player: a `u32` for each counter, by name.
///
/// A counter holds a curve's misses, a mark for something that the player has had, or a list's level.
/// It holds no odds, so a save survives a balance patch, and any value is valid.
///
/// With the feature `alloc`, a `BTreeMap<String, u32>` is a memory. So is any store of your own:
///
/// ```
/// struct Slots([(&'static str, u32); 2]);
///
/// impl prd_tables::Memory for Slots {
///     fn counter(&self, name: &str) -> u32 {
///         self.0.iter().find(|slot| slot.0 == name).map_or(0, |slot| slot.1)
///     }
///
///     fn set_counter(&mut self, name: &'static str, value: u32) {
///         self.0.iter_mut().find(|slot| slot.0 == name).expect("each counter has a slot").1 = value;
///     }
/// }
/// ```
pub trait Memory {
    /// The value that was last set, or else 0.
    fn counter(&self, name: &str) -> u32;

    /// Keeps `value` for that counter, and leaves the others alone.
    fn set_counter(&mut self, name: &'static str, value: u32);

    /// Reads a counter and sets it. A map can do both with one search.
    #[doc(hidden)]
    #[inline]
    fn update_counter(&mut self, name: &'static str, change: &mut dyn FnMut(u32) -> u32) {
        self.set_counter(name, change(self.counter(name)));
    }
}

/// Setting 0 removes the entry, so a save holds only what matters.
#[cfg(feature = "alloc")]
impl Memory for alloc::collections::BTreeMap<alloc::string::String, u32> {
    #[inline]
    fn counter(&self, name: &str) -> u32 {
        self.get(name).copied().unwrap_or(0)
    }

    #[inline]
    fn set_counter(&mut self, name: &'static str, value: u32) {
        self.update_counter(name, &mut |_| value);
    }

    #[inline(always)]
    fn update_counter(&mut self, name: &'static str, change: &mut dyn FnMut(u32) -> u32) {
        let kept = self.get_mut(name);
        match (change(kept.as_deref().copied().unwrap_or(0)), kept) {
            (0, None) => {}
            (0, Some(_)) => _ = self.remove(name),
            (value, None) => _ = self.insert(name.into(), value),
            (value, Some(kept)) => *kept = value,
        }
    }
}
