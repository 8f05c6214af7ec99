//! Chooses what each frame of an animation shows.

use super::scene::{Moment, Scene};

/// A vehicle gets so many frames for each move, so that it is seen to follow the curve.
const FRAMES_FOR_A_CURVE: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub moment: Moment,
    /// How far a vehicle is through the step after the one that has ended, from 0 to 1.
    pub part: f64,
}

impl Scene {
    /// The frames that it takes to show everything.
    pub(super) fn frames_wanted(&self) -> usize {
        let curves = self.steps.iter().filter(|step| step.curve.is_some()).count();
        self.moments.len().max(curves * FRAMES_FOR_A_CURVE + 1)
    }

    /// So many frames, from the first moment to the last.
    pub(super) fn frames(&self, count: usize) -> Vec<Frame> {
        let drives = self.steps.windows(2).filter(|pair| pair[1].curve.is_some());
        if let Some(longest_drive) = drives.map(|pair| pair[1].tick - pair[0].tick).max() {
            return self.frames_even_in_time(count, longest_drive);
        }
        // The product can outgrow a `usize` of 32 bits.
        let index = |frame: usize| frame as u64 * (self.moments.len() - 1) as u64 / (count - 1).max(1) as u64;
        (0..count).map(|frame| Frame { moment: self.moments[index(frame) as usize], part: 0.0 }).collect()
    }

    /// Frames that fall between the moments too. A gap of more than `longest_gap` ticks is hurried through.
    fn frames_even_in_time(&self, count: usize, longest_gap: u64) -> Vec<Frame> {
        let mut times = vec![0];
        for pair in self.moments.windows(2) {
            times.push(times[times.len() - 1] + (pair[1].0 - pair[0].0).min(longest_gap));
        }
        let frame = |frame: usize| {
            let time = times[times.len() - 1] as f64 * (frame as f64 / (count - 1) as f64);
            let next = times.partition_point(|&reached| reached as f64 <= time);
            let Moment(tick, ended) = self.moments[next - 1];
            let ticks_on = self.moments.get(next).map_or(0.0, |later| {
                (later.0 - tick) as f64 * (time - times[next - 1] as f64) / (times[next] - times[next - 1]) as f64
            });
            let begins = self.steps[ended].tick;
            let part = self
                .steps
                .get(ended + 1)
                .map_or(0.0, |step| ((tick - begins) as f64 + ticks_on) / (step.tick - begins).max(1) as f64);
            Frame { moment: Moment(tick + ticks_on as u64, ended), part: part.min(1.0) }
        };
        (0..count).map(frame).collect()
    }
}
