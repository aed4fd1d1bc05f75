//! What has changed in the world: notices for the systems, and events for the host.

use warband_model::Event;

use crate::{Notice, World};

impl World {
    /// What the systems have yet to hear of, oldest first.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// Takes the notices that have gathered. Hand the list back with [`Self::recycle_notices`].
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::replace(&mut self.notices, std::mem::take(&mut self.spare_notices))
    }

    /// Keeps the memory of notices that have been heard.
    pub fn recycle_notices(&mut self, mut notices: Vec<Notice>) {
        notices.clear();
        self.spare_notices = notices;
    }

    /// Forgets the changes of terrain, once the planners have heard of them.
    pub fn forget_terrain_changes(&mut self) {
        self.grid.forget_changes();
    }

    /// Forgets all that has changed, for systems that start from the world as it stands.
    pub fn forget_changes(&mut self) {
        self.notices.clear();
        self.forget_terrain_changes();
    }

    /// What has happened since the last tick ended.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Reports that something has happened.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Moves the events to the end of a list.
    pub fn hand_over_events(&mut self, list: &mut Vec<Event>) {
        list.append(&mut self.events);
    }
}
