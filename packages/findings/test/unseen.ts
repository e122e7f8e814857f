// Model-written, in the form of word-poor.ts. Neither the vocabulary nor the weights were fitted to it.

export const UNSEEN = {
  maskCard: [
    [
      "return '*'.repeat(number.length - 6) + number.slice(-6);",
      'Six digits stay readable where the plan allows four',
      'The slice takes too much of the number',
      'maskCard("4242424242424242") shows 424242',
      'Receipts give away more of the card than the bank permits',
      'Keep only four digits visible',
    ],
    [
      "return '*'.repeat(number.length - 6) + number.slice(-6);",
      'A short number ends in a RangeError',
      'repeat is given a negative count',
      'maskCard("123") throws',
      'The wallet page breaks while somebody is still typing',
      'Clamp the count of stars at zero',
    ],
  ],
  isLeapYear: [
    [
      'return year % 4 === 0;',
      'Century years are all taken for leap years',
      'The rules for 100 and 400 are missing',
      'isLeapYear(2100) is true',
      'Long mortgages get a day that does not exist',
      'Add the Gregorian exceptions',
    ],
  ],
  splitBill: [
    [
      'const share = Math.floor(total / guests.length);',
      'The shares do not add up to the bill',
      'The remainder of the division is thrown away',
      'Three guests and 100 pay 99 between them',
      'The restaurant is a little short on most tables',
      'Hand out the leftover pennies one by one',
    ],
    [
      'const share = Math.floor(total / guests.length);',
      'With nobody at the table the share is Infinity',
      'guests.length may be zero',
      'splitBill(100, []) gives no usable figure',
      'A cancelled booking prints nonsense on the slip',
      'Refuse an empty guest list',
    ],
    [
      'return guests.map((guest) => ({ guest, share }));',
      'The tip is left out of what each guest owes',
      'The tip parameter is not used',
      'A tip of 30 changes nothing in the result',
      'Waiters are not paid their gratuity',
      'Add tip to the total before sharing it',
    ],
  ],
  resetLink: [
    [
      'const token = Math.random().toString(36);',
      'The token can be predicted',
      'Math.random is no secure source',
      'From a few links one can compute the next',
      'Accounts can be taken over',
      'Use crypto.randomBytes',
    ],
    [
      'tokens.set(token, user.id);',
      'A link works for ever',
      'No time is stored with the token',
      'A link from last March still opens the form',
      'An old mailbox is a way into the account',
      'Let tokens lapse after an hour',
    ],
  ],
  overlaps: [
    [
      'return a.start <= b.end && b.start <= a.end;',
      'Back-to-back meetings are said to clash',
      'The end of a slot is treated as inside it',
      '9 to 10 and 10 to 11 gives true',
      'Rooms stand idle between bookings',
      'Compare with < on both sides',
    ],
  ],
  loadAll: [
    [
      'ids.forEach(async (id) => rows.push(await fetchRow(id)));',
      'It returns before anything has been fetched',
      'forEach does not wait for its callbacks',
      'loadAll([1, 2]) resolves to []',
      'The report comes out blank',
      'Await Promise.all over a map',
    ],
    [
      'ids.forEach(async (id) => rows.push(await fetchRow(id)));',
      'Every request goes out at the same moment',
      'Nothing limits how many fetches are in flight',
      '5,000 ids open 5,000 connections',
      'The partner will ban us for flooding their API',
      'Fetch in batches of ten',
    ],
  ],
  fileExtension: [
    [
      "return name.split('.')[1];",
      'A name with two dots gives the middle part',
      'Index 1 is not always the end of the name',
      'fileExtension("a.tar.gz") is "tar"',
      'invoice.pdf.exe passes for a document',
      'Take what follows the last dot',
    ],
  ],
  restock: [
    [
      'item.count = delivered;',
      'A delivery replaces the stock on hand',
      'It assigns where it should add',
      '7 on the shelf and 5 delivered makes 5',
      'The warehouse seems emptier after each lorry',
      'Use +=',
    ],
    [
      'audit.push({ sku, delivered });',
      'The audit entry does not say who booked it',
      'clerk is not written to the trail',
      'The entry reads { sku, delivered } and no more',
      'Shrinkage cannot be traced to a person',
      'Record the clerk too',
    ],
  ],
};
