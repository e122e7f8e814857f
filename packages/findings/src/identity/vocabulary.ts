// The words in which reviewers describe faults. A row is one idea, and its entries are patterns for whole words.

/** Kinds of fault. Two summaries that name only different kinds are about different faults. */
export const FAULTS: Record<string, string> = {
  absent:
    'null\\w*|nil|none|undefined|nonexistent|non existent|absent|not found|unknown|dereferenc\\w+|npe|keyerror|omitted|unset',
  empty: 'empty|zero length|no (?:items|elements|entries|rows|values|lines)|blank',
  negative:
    'negative\\w*|below (?:zero|0)|less than (?:zero|0)|under (?:zero|0)|non positive|minus|sub zero|overdra\\w+|insufficient',
  boundary:
    'off by (?:one|1)|fence ?post|out of (?:bounds|range)|(?:past|beyond) the (?:end|last)|one (?:too \\w+|past|short|extra|early|more|fewer|less)|overrun\\w*|last|final|trailing|tail|bound(?:s|ary)?|inclusive|exclusive|one (?:item|element|entry|line|row)|(?:0|1|zero|one) (?:based|indexed)|length 1|thresholds?|cut ?off|(?:at|on) the (?:edge|limit)|exactly|or equal|just (?:fits|reaches)',
  precision:
    '(?<!way )round\\w*|unrounded|floor\\w*|ceil\\w*|tofixed|float(?!ing promise)\\w*|precision|imprecis\\w+|fractional|decimals?|cents?|ieee|truncat\\w+|drift\\w*',
  division: '(?:divi\\w+ by|div by) (?:zero|0)|zerodivision\\w*',
  mutation:
    'mutat\\w+|in place|side effects?|modif\\w+|alter\\w*|alias\\w*|cop(?:y|ies|ied|ying)|clon\\w+|reorder\\w*|shared (?:array|list|object|state|reference|default)s?|to(?:sorted|reversed|spliced)|callers? s (?:own )?(?:array|list|object|data)',
  injection:
    'inject\\w*|sqli|concatenat\\w+|interpolat\\w+|unescaped|escap\\w+|unsaniti\\w+|saniti\\w+|parameteri\\w+|prepared|xss|crafted|arbitrary (?:sql|commands?|code|html|scripts?)|splic\\w+ into',
  traversal: 'travers\\w+|dot dot|outside (?:of )?the \\w+ ?(?:directory|folder|root|dir)?|arbitrary files?',
  access:
    'auth[nz]?|(?:un)?authori[sz]\\w+|(?:un)?authenticated|permissions?|owner\\w*|owns|idor|privileg\\w+|access control|any (?:logged in )?user|(?:an)?other users?',
  secret: 'hard ?coded|secrets?|credentials?|api keys?|plain ?text|clear ?text',
  timing: 'timing|constant time|side channel',
  race: 'races?|racy|concurren\\w+|simultaneous\\w*|parallel|locks?|locking|toctou|thread\\w*|interleav\\w+|at once|same time',
  unawaited:
    '(?:un)?await\\w*|promises?|fire and forget|(?:returns?|resolves?|responds?) (?:before|early)|async\\w*|wait\\w* for',
  leak: '(?:memory|resource|connection|handle|descriptor|socket) leak\\w*|(?:un)?clos(?:e|es|ed|ing)|releas\\w+|freed?|clean ?up|dispos\\w+|descriptors?|exhaust\\w+|left open|stays open',
  swallowed:
    'swallow\\w*|silently (?:ignor|discard|drop)\\w+|catch\\w*|caught|suppress\\w+|hid(?:e|es|den|ing)|mask\\w*|propagat\\w+|rethrow\\w*',
  endless:
    'infinite\\w*|forever|endless\\w*|never (?:ends|terminates|stops|exits|gives up)|no (?:upper )?(?:limit|bound)|unlimited|hang\\w*|unbounded|without bound|(?:un)?evict\\w*|accumulat\\w+|indefinite\\w*|spins?|without (?:limit|end)',
  casing: 'case (?:in)?sensitiv\\w+|upper ?case\\w*|lower ?case\\w*|capital\\w*|casing|letter case',
  zone: 'time ?zones?|utc|local time|dst|daylight',
  stale: 'stale|invalidat\\w+|outdated|out of date|cach\\w+|old value|refresh\\w*',
  duplicate: 'duplicat\\w+|twice|double|dedup\\w*|repeat\\w*|idempoten\\w+|more than once|second time|added again',
  ordering: 'lexicograph\\w+|alphabetical\\w*|comparator|compare function|numeric\\w*|as strings|as text',
  inverted:
    'invert\\w+|revers\\w+|backwards?|opposite|swap\\w*|(?:a|de)scending|upside down|negat(?:ed|ion)|flipp?\\w*|wrong (?:way(?: a?round)?|direction|order|sign)',
  overflow: 'overflow\\w*|wraps? around|wraparound',
  slow: 'quadratic\\w*|slow\\w*|nested loops?|n 1|inefficien\\w+|o n',
  unused: 'unused|dead|never (?:used|called|read)|unreachable|unreferenced',
  naming: 'nam(?:ed|ing)|renam\\w+|misleading|cryptic|descriptive|unclear|vague|single letter|abbreviat\\w+',
  partial: 'atomic\\w*|transaction\\w*|roll(?:s|ed)? ?back|inconsistent|half (?:written|applied|done)',
  malformed: 'malformed|invalid|garbage|corrupt\\w*|nan|non numeric|unparsable|ill formed|bad (?:input|data)',
  coercion: 'coerc\\w+|loose(?:ly)? \\w+|strict equality|type juggling|falsy|truthy|truthiness',
  encoding: 'encod\\w+|unicode|utf ?(?:8|16)|non ascii|accent\\w*|emoji|multi ?byte|surrogates?|charset',
  spacing: 'white ?space|trim\\w*|untrimmed|padded|(?:leading|trailing|surrounding) spaces?',
  units: 'milliseconds?|ms|seconds|wrong units?',
  guessable: 'predictabl\\w+|guess\\w*|math random|entropy|csprng|cryptographic\\w*',
  magic: 'magic|named constants?',
};

/** Other words that stand for one another. */
export const SYNONYMS: Record<string, string> = {
  quantity: 'quantit(?:y|ies)|qty|counts?|units?|how many|multipl\\w+',
  price: 'prices?|costs?|amounts?|money|monetary|currency',
  total: 'totals?|subtotals?|sum(?:s|med|ming)?|add(?:s|ed|ing)? up',
  basket: 'carts?|baskets?',
  remove: 'remov\\w+|delet\\w+|clear\\w*|empti\\w+|emptying|purg\\w+|wip\\w+|eras\\w+|reset\\w*',
  remain:
    'remain\\w*|leav\\w+|left(?:over)?|keep\\w*|kept|surviv\\w+|retain\\w*|stay\\w*|behind|linger\\w*|still (?:contains|holds|has)',
  ignore:
    'ignor\\w+|skip\\w*|omit\\w*|disregard\\w*|drop\\w*|forg[eo]t\\w*|neglect\\w*|miss(?:es|ed)|exclud\\w+|discard\\w*|overlook\\w*|los[est]+|regardless',
  crash: 'crash\\w*|throw\\w*|rais\\w+|panic\\w*|exceptions?|typeerror|blows? up',
  check:
    '(?:un)?check\\w*|(?:un)?validat\\w+|verif\\w+|(?:un)?guard\\w*|reject\\w*|accept\\w*|allow\\w*|enforc\\w+|permit\\w*',
  failure: 'errors?|failures?|failed',
  expose: 'expos\\w+|leak\\w*|disclos\\w+|reveal\\w*|sensitive',
  discount: 'discounts?|coupons?|promo\\w*|vouchers?',
  first: 'first|initial|leading|index (?:0|zero)',
  loop: 'loop\\w*|iterat\\w+',
  list: 'arrays?|lists?|collections?',
  input: 'inputs?|arguments?|args?|param(?:eter)?s?|supplied|provided|passed',
  query: 'sql|quer(?:y|ies)|statements?|database|db',
  expiry: 'expir\\w+|exp|ttl|lapsed?',
  save: 'sav\\w+|writ\\w+|stor\\w+|persist\\w*',
  log: 'log(?:s|ged|ging|ger)?|print\\w*|console',
  tie: 'ties?|tied|draws?|tie ?break\\w*',
  separator: 'separators?|delimiters?|split\\w*',
  notify: 'notif\\w+|e ?mails?|emailed|alerts?',
  percent: 'percent\\w*|pct',
  exceed: 'exceed\\w*|above|over|greater|larger|more than|cap(?:s|ped)?|clamp\\w*|limit\\w*|maximum|max',
  test: '(?:un)?test\\w*|(?:un)?cover\\w*|exercis\\w+|assert\\w*',
};

/** Ideas that fit most faults, and so say little. */
export const VAGUE = new Set('remain ignore check crash failure input list basket remove loop total'.split(' '));

/** Words that any summary may hold. */
export const FILLER = new Set(
  `a about actually after again all also always an and any are as at be because been before being both bug but by call
  called calling calls can cannot case cause caused causes causing code correct correctly could did directly do does
  doesn doing don done due each either element elements end entries entry ever every fail fails for from function get
  gets give given gives goes had handle handled handles handling has have here how if implementation in incorrect
  incorrectly instead into is isn issue it item items its itself just lack lacks lead leads let lets line lines logic made
  make makes may means method might missing must need needs never no non not nothing of on once one only or other out own
  per possible potential potentially problem produce produces properly rather result results return returned returning
  returns s same should silently since so some still such t take takes than that the their them then there these they this
  those though through to too up use used uses using value values very via was way were what when whenever where whether
  which while whose why will with without work works would wrong wrongly yet yields you`.split(/\s+/),
);
