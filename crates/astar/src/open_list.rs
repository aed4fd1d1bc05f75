//! The nodes that wait to be expanded, in buckets by their estimated total.
//!
//! Totals rise by little from one step to the next, so a ring of 128 narrow buckets takes nearly
//! every node in constant time. A heap holds what a heavy tile or a penalty throws further.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use crate::nodes::{MOST_COST, NodeId};

const RING: u64 = 128;
const END: u32 = u32::MAX;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OpenList {
    /// A total shifted right by this is its bucket.
    shift: u32,
    current: u64,
    /// A bit for each bucket of the ring that holds anything.
    occupied: [u64; 2],
    /// The newest entry of each bucket. Newest first follows one of many equal paths to its end.
    heads: Vec<u32>,
    /// A node, and the next entry of its bucket.
    entries: Vec<(NodeId, u32)>,
    beyond: BinaryHeap<Reverse<(u64, NodeId)>>,
}

impl OpenList {
    pub fn reset(&mut self, lightest: u8, first_total: u64) {
        self.shift = shift_for(lightest);
        (self.current, self.occupied) = (first_total >> self.shift, [0; 2]);
        self.heads.clear();
        self.heads.resize(RING as usize, END);
        self.entries.clear();
        self.beyond.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, total: u64, node: NodeId) {
        // A total can fall only if a penalty or a weight has, while the search was paused.
        let bucket = (total >> self.shift).max(self.current);
        if bucket - self.current < RING {
            self.push_to_ring(bucket, node);
        } else {
            self.beyond.push(Reverse((bucket, node)));
        }
    }

    /// A node of the current bucket. Within a bucket, totals come in no order.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<NodeId> {
        let head = &mut self.heads[(self.current % RING) as usize];
        let &(node, next) = self.entries.get(*head as usize)?;
        *head = next;
        Some(node)
    }

    /// Leaves the current bucket, which must be empty, for the next. False if there is none.
    #[inline]
    pub fn next_bucket(&mut self) -> bool {
        let (half, turn) = ((self.current % RING / 64) as usize, self.current % 64);
        self.occupied[half] &= !(1 << turn);
        let (own, other) = (self.occupied[half], self.occupied[1 - half]);
        let first = |bits: u64| u64::from(bits.trailing_zeros());
        let in_ring = match (own >> turn, other, own) {
            (0, 0, 0) => u64::MAX,
            (0, 0, behind) => self.current - turn + RING + first(behind),
            (0, other, _) => self.current - turn + RING / 2 + first(other),
            (ahead, ..) => self.current + first(ahead),
        };
        self.current = self.beyond.peek().map_or(in_ring, |next| in_ring.min(next.0.0));
        while let Some(&Reverse((bucket, node))) = self.beyond.peek()
            && bucket == self.current
        {
            self.beyond.pop();
            self.push_to_ring(bucket, node);
        }
        self.current != u64::MAX
    }

    /// Whether every bucket's chain ends, and holds only nodes that exist.
    pub fn is_sound(&self, lightest: u8, exists: impl Fn(NodeId) -> bool) -> bool {
        let is_before = |entry: u32, end: usize| entry == END || (entry as usize) < end;
        self.shift == shift_for(lightest)
            && self.current < MOST_COST
            && self.heads.len() == RING as usize
            && self.heads.iter().all(|&head| is_before(head, self.entries.len()))
            && (0..).zip(&self.entries).all(|(at, &(id, next))| exists(id) && is_before(next, at))
            && self.beyond.iter().all(|&Reverse((bucket, id))| bucket < MOST_COST && exists(id))
    }

    #[inline(always)]
    fn push_to_ring(&mut self, bucket: u64, node: NodeId) {
        let head = &mut self.heads[(bucket % RING) as usize];
        let next = std::mem::replace(head, self.entries.len() as u32);
        self.entries.push((node, next));
        self.occupied[(bucket % RING / 64) as usize] |= 1 << (bucket % 64);
    }
}

/// Buckets are about a sixth of a step at the `lightest` weight wide.
fn shift_for(lightest: u8) -> u32 {
    (u32::from(lightest) * 96).ilog2()
}
