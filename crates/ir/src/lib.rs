//! Internal to Landfall: the IR, its effects, evaluator, analyses and verifier.
