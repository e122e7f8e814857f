- behaviour: Takes no summary on trust
  rule: Summaries are claims, so take your evidence from the code and from running it.
