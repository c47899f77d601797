/* global readline */
// It takes the first empty cell.
const size = Number(readline().split(" ")[0]);
for (;;) {
  readline();
  const cells = Array.from({ length: size }, () => readline().split(" ")).flat();
  const cell = cells.indexOf(".");
  console.log(String.fromCharCode(97 + (cell % size)) + (Math.floor(cell / size) + 1));
}
