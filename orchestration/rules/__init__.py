"""The scheduling rules, as pure functions. Nothing else in the product restates them."""
