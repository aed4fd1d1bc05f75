//! What a patch has worked out, to be applied once every patch has.

use glam::Vec2;
use warband_separation::Shortlist;
use warband_units::{Resident, Row};

use crate::traffic::Findings;

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Step {
    pub unit: Row,
    pub to: Vec2,
    /// Zero if as before.
    pub facing: Vec2,
}

#[derive(Debug, Default)]
pub(super) struct Results {
    pub steps: Vec<Step>,
    /// Those who do more than walk on, and whether each neither moved nor wants to.
    pub unsettled: Shortlist<(Row, bool)>,
    /// Those who step into another chunk of the area index, from where and to where.
    pub crossings: Vec<(Resident, Vec2, Vec2)>,
    pub findings: Findings,
}
