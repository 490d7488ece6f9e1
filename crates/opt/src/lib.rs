//! Internal to Landfall: the optimizer.
