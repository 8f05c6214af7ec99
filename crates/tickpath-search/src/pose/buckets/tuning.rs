//! The thresholds of the loop. `choose` gives their values, and the reasons for them.

#[derive(Clone, Copy)]
pub(crate) struct BucketTuning {
    pub poses_per_tracked_pose: usize,
    pub most_listed_poses: u64,
    pub most_facings_in_passes: usize,
}
