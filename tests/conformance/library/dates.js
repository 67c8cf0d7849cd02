// Dates are in UTC, print as V8 prints them, and are read from the ISO format or from everyday text.
const date = new Date(2024, 1, 29, 23, 5, 9, 7);
console.log(`${date}`, '|', date.toDateString(), '|', date.toTimeString(), '|', date.toUTCString(), date.toJSON());
console.log(date.getHours(), date.getDay(), date.getTimezoneOffset(), date.getYear(), new Date(date.setHours(25)), new Date(99, 12));
console.log(`${new Date(NaN)}`, `${new Date(-1e14)}`, `${new Date(-6e13)}`, new Date(date), new Date(null), new Date(undefined), new Date([2020]), new Date(true));
class Day extends Date {}
console.log(new Day(0) instanceof Day, date.constructor === Date, typeof Date(), Date.length, Date.name, Date.now.name, Object.keys(Date));
for (const text of [
  '2024', '2024-03', '2024-03-05', '2024-03-05T10:20', '2024-03-05T10:20:30.45678+05:30', '2024-03-05T10:20:30-0100', '2024-03-05T24:00:00Z',
  '+012024-03-05', '0001-01-01', '2024-02-30', '2024-02-32', '2024-13-01', '2024-03-05T25:00', '2024-03-05T10', '2024-3-5', '2024-03-05 10:20:30.5',
  '2024-03-05 10:20 +02:00', '2024-03-05 10:20:30Z', '2024/03/05', '3/5/2024', '03/05/24 1:02 PM', '13/5/2024', '3.5.2024', '12/31/99, 12:00:00 AM',
  'March 5, 2024', 'March 5, 2024 10:20:30', '5 Mar 2024 10:20 EST', 'Mar 2024', 'March 5', '5-Mar-2024', 'Tuesday, March 5, 2024', 'March 5th, 2024',
  'Tue, 05 Mar 2024 10:20:30 GMT', 'Tue Mar 05 2024 10:20:30 GMT+0900 (Japan Standard Time)', 'Mar 5 2024 UTC+2', 'Mar 5 2024 13:00 pm',
  '', 'nonsense', 'item 1', '1', '0', '32', '10:20', '1709634030000', ' 2024-03-05 ', '20240305', 'March 5, 2024 at 10:20',
]) console.log(JSON.stringify(text), new Date(text), Object.is(Date.parse(text), +new Date(text)));
