//! Orders: a plan that stays safe however late any robot runs.

use std::path::Path;

use tickpath_formats::files;
use tickpath_model::error::Result;
use tickpath_model::plan::{self, Orders};
use tickpath_search::Limits;

use crate::World;

/// Reads a `.orders.json` file.
pub fn load_orders(path: impl AsRef<Path>) -> Result<Orders> {
    Orders::from_json(&files::read(path.as_ref())?).map_err(|error| error.in_file(files::name(path.as_ref())))
}

impl World {
    /// Checks that orders are moves of each body that do its task, and that in every timing which obeys them no two
    /// robots collide and all finish. The error for orders that break a rule has a
    /// [`violation`](crate::Error::violation).
    pub fn verify_orders(&self, orders: &Orders) -> Result<()> {
        self.verify_orders_with(orders, &Limits::new())
    }

    /// As [`World::verify_orders`], within limits.
    pub fn verify_orders_with(&self, orders: &Orders, limits: &Limits) -> Result<()> {
        limits.apply(|| plan::verify_orders(&self.0, orders))
    }
}
