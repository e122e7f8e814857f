// The words in which reviewers describe faults. A row is one idea, and its entries are patterns for whole words.

/** Kinds of fault. Two summaries that name only different kinds are about different faults. */
export const FAULTS: Record<string, string> = {
  absent:
    'null\\w*|nil|none|undefined|nonexistent|non existent|absent|not found|unknown|dereferenc\\w+|npe|keyerror|omitted|unset',
  empty: 'empty|zero length|no (?:items|elements|entries|rows|values|lines)|blank',
  negative:
    'negative\\w*|below (?:zero|0)|less than (?:zero|0)|under (?:zero|0)|non positive|minus|sub zero|overdra\\w+',
  boundary:
    'off by (?:one|1)|fence ?post|out of (?:bounds|range)|(?:past|beyond) the (?:end|last)|one (?:too \\w+|past|short|extra|early|more|fewer|less)|overrun\\w*|last|final|trailing|tail|bound(?:s|ary)?|inclusive|exclusive|one (?:item|element|entry|line|row)',
  precision:
    'round\\w*|unrounded|float\\w*|precision|imprecis\\w+|fraction\\w*|decimals?|cents?|ieee|truncat\\w+|drift\\w*',
  division: '(?:divi\\w+ by|div by) (?:zero|0)|zerodivision\\w*',
  mutation: 'mutat\\w+|in place|side effects?|modif\\w+|alter\\w*|alias\\w*|cop(?:y|ies|ied|ying)|clon\\w+|callers?',
  injection:
    'inject\\w*|sqli|concatenat\\w+|interpolat\\w+|unescaped|escap\\w+|unsaniti\\w+|saniti\\w+|parameteri\\w+|prepared|xss|splic\\w+ into',
  traversal: 'travers\\w+|dot dot|outside (?:of )?the \\w+ ?(?:directory|folder|root|dir)?|arbitrary files?',
  access:
    'auth[nz]?|(?:un)?authori[sz]\\w+|(?:un)?authenticated|permissions?|owner\\w*|owns|idor|privileg\\w+|access control|any (?:logged in )?user|(?:an)?other users?',
  secret: 'hard ?coded|secrets?|credentials?|api keys?|plain ?text|clear ?text',
  timing: 'timing|constant time|side channel',
  race: 'races?|racy|concurren\\w+|simultaneous\\w*|parallel|atomic\\w*|locks?|locking|toctou|thread\\w*|interleav\\w+|at once|same time',
  unawaited: '(?:un)?await\\w*|promises?|fire and forget|async\\w*|wait\\w*',
  leak: 'leak\\w*|(?:un)?clos(?:e|es|ed|ing)|releas\\w+|freed?|clean ?up|dispos\\w+|descriptors?|exhaust\\w+|left open|stays open',
  swallowed: 'swallow\\w*|catch\\w*|caught|suppress\\w+|hid(?:e|es|den|ing)|mask\\w*|propagat\\w+|rethrow\\w*',
  endless:
    'infinite\\w*|forever|endless\\w*|never (?:ends|terminates|stops|exits)|hang\\w*|unbounded|indefinite\\w*|spins?|without (?:limit|end)',
  casing: 'case (?:in)?sensitiv\\w+|upper ?case\\w*|lower ?case\\w*|capital\\w*|casing|letter case',
  zone: 'time ?zones?|utc|local time|dst|daylight',
  stale: 'stale|invalidat\\w+|outdated|out of date|cach\\w+|old value|refresh\\w*',
  duplicate: 'duplicat\\w+|twice|doubl\\w+|dedup\\w*|repeat\\w*|idempoten\\w+|more than once|second time',
  ordering: 'lexicograph\\w+|alphabetical\\w*|comparator|as strings|as text',
  inverted: 'invert\\w+|revers\\w+|backwards?|opposite|swap\\w+|flipp?\\w*|wrong way',
  overflow: 'overflow\\w*|wraps? around|wraparound',
  slow: 'quadratic\\w*|slow\\w*|nested loops?|n 1|inefficien\\w+|o n',
  unused: 'unused|dead|never (?:used|called|read)|unreachable|unreferenced',
  naming: 'nam(?:ed|ing)|renam\\w+|misleading|cryptic|descriptive|unclear|vague|single letter|abbreviat\\w+',
  magic: 'magic|literals?|constants?',
};

/** Other words that stand for one another. */
export const SYNONYMS: Record<string, string> = {
  quantity: 'quantit(?:y|ies)|qty|counts?|units?|how many|multipl\\w+',
  price: 'prices?|costs?|amounts?|money|monetary|currency',
  total: 'totals?|subtotals?|sum(?:s|med|ming)?|add(?:s|ed|ing)? up',
  basket: 'carts?|baskets?',
  remove: 'remov\\w+|delet\\w+|clear\\w*|empti\\w+|emptying|purg\\w+|wip\\w+|eras\\w+|reset\\w*',
  remain:
    'remain\\w*|leav\\w+|left(?:over)?|keep\\w*|kept|surviv\\w+|retain\\w*|stay\\w*|behind|linger\\w*|persist\\w*',
  ignore:
    'ignor\\w+|skip\\w*|omit\\w*|disregard\\w*|drop\\w*|forg[eo]t\\w*|neglect\\w*|miss(?:es|ed)|exclud\\w+|discard\\w*|overlook\\w*|los[est]+|regardless',
  crash: 'crash\\w*|throw\\w*|rais\\w+|panic\\w*|exceptions?|typeerror|blows? up',
  check:
    '(?:un)?check\\w*|(?:un)?validat\\w+|verif\\w+|(?:un)?guard\\w*|reject\\w*|accept\\w*|allow\\w*|enforc\\w+|permit\\w*',
  failure: 'errors?|failures?',
  first: 'first|initial|leading|index (?:0|zero)',
  loop: 'loop\\w*|iterat\\w+',
  list: 'arrays?|lists?|collections?',
  input: 'inputs?|arguments?|args?|param(?:eter)?s?|supplied|provided|passed',
  query: 'sql|quer(?:y|ies)|statements?',
  expiry: 'expir\\w+|exp|ttl|lapsed?',
  save: 'sav\\w+|writ\\w+|stor\\w+',
  log: 'log(?:s|ged|ging|ger)?|print\\w*|console',
  percent: 'percent\\w*|pct',
  exceed: 'exceed\\w*|above|over|greater|larger|more than|cap(?:s|ped)?|clamp\\w*|limit\\w*|maximum|max',
  test: '(?:un)?test\\w*|(?:un)?cover\\w*|exercis\\w+|assert\\w*',
};

/** Words that any summary may hold. */
export const FILLER = new Set(
  `a about actually after again all also always an and any are as at be because been before being both bug but by call
  called calling calls can cannot case cause caused causes causing code correct correctly could did directly do does
  doesn doing don done due each either element elements end entries entry even ever every fail fails for from function get
  gets give given gives goes had handle handled handles handling has have here how if implementation in incorrect
  incorrectly instead into is isn issue it item items its itself just lack lacks lead leads let lets line lines logic made
  make makes may means method might missing must need needs never no non not nothing of on once one only or other out own
  per possible potential potentially problem produce produces properly rather result results return returned returning
  returns s same should silently since so some still such t take takes than that the their them then there these they this
  those though through to too up use used uses using value values very via was way were what when whenever where whether
  which while whose why will with without work works would wrong wrongly yet yields you`.split(/\s+/),
);
