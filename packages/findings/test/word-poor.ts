// Model-written, in the form of rewordings.ts: a symptom, a cause, an example, a consequence and a remedy for each bug.

export const WORD_POOR = {
  shippingFee: [
    [
      'if (weight > 20) return HEAVY;',
      'A parcel of exactly 20 kg goes at the light rate',
      'The threshold is tested with > where the plan says "20 or more"',
      'shippingFee(20) gives 499 rather than 1299',
      'We undercharge at the edge of the heavy band',
      'Use >= for the weight band',
    ],
    [
      'return RATES[country].light;',
      'Throws for a country that has no rate',
      'RATES[country] may be undefined',
      'shippingFee(1, "XK") ends in a TypeError',
      'Checkout goes down for buyers abroad',
      'Fall back to the world rate for unlisted destinations',
    ],
  ],
  initials: [
    [
      "return name.split(' ').map((part) => part[0].toUpperCase()).join('');",
      'Two spaces in a row make it crash',
      'An empty part has no first letter',
      'initials("Ada  King") throws',
      'A sloppily typed name takes the profile page down',
      'Filter out blank pieces before indexing',
    ],
    [
      "return name.split(' ').map((part) => part[0].toUpperCase()).join('');",
      'Hyphenated names lose a letter',
      'Only the space counts as a separator',
      'initials("Jean-Luc Picard") gives JP, not JLP',
      'Double-barrelled users get the wrong avatar',
      'Split on hyphens as well',
    ],
  ],
  nextBirthday: [
    [
      'if (date < today) date.setFullYear(year + 1);',
      'On the day itself it reports next year',
      'today carries a time of day, and date is midnight',
      'Born 2 May, asked on 2 May at noon: 365 days to go',
      'Nobody ever gets their greeting',
      'Compare calendar days, not instants',
    ],
  ],
  rank: [
    [
      'players.sort((a, b) => a.score - b.score);',
      'The worst player comes top',
      'The sort is ascending',
      'Scores 5 and 9 give first place to 5',
      'Prizes go to the losers',
      'Swap a and b',
    ],
    [
      'players.sort((a, b) => a.score - b.score);',
      "The caller's list is reordered",
      'sort works in place',
      'After rank(team), team[0] is somebody else',
      'The seating plan, which shares the array, gets shuffled',
      'Use toSorted',
    ],
    [
      'return players.map((player, at) => ({ ...player, place: at + 1 }));',
      'Ties get different places',
      'The place is just the index',
      'Two players on 7 points come 1st and 2nd',
      'A draw is decided by who signed up earlier',
      'Equal scores should share a position',
    ],
  ],
  refund: [
    [
      'await gateway.credit(order.card, order.total);',
      'A partial return pays back the whole order',
      'The amount argument is never read',
      'refund(order, 500) credits 12000',
      'The shop loses money on every small claim',
      'Pass amount to the gateway',
    ],
    [
      "order.state = 'refunded';",
      'The new state is never stored',
      'Only the object in memory changes',
      'Reloading the order shows it as paid',
      'Support cannot see that the buyer was reimbursed',
      'Call orders.save afterwards',
    ],
  ],
  parseDuration: [
    [
      'return parseInt(hours, 10) * 60;',
      '1.5h is read as 60 minutes',
      'parseInt cuts off the fraction',
      'Half an hour typed as 0.5h books nothing',
      'Timesheets come out short',
      'Use Number here',
    ],
  ],
  uniqueTags: [
    [
      'return [...new Set(tags)].slice(1);',
      'The first tag goes missing',
      'slice starts at 1',
      'uniqueTags(["a", "b"]) gives ["b"]',
      'A post with a single label shows up as unlabelled',
      'Drop the slice',
    ],
  ],
};
