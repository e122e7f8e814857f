- behaviour: Plans backwards from what has to be true
  rule: List what will be true for a user once the goal is met.
