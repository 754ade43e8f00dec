const squares = [];
for (let i = 0; i < 1000; i++) squares.push(i * i);
console.log(JSON.stringify(squares).length);
