// Many goroutines are alive at once. Each outgrows its first stack, which Go then moves.
package main

import (
	"fmt"
	"os"
	"strconv"
	"sync"
)

const rounds = 5

//go:noinline
func descend(depth int) int {
	var locals [32]int
	locals[depth%len(locals)] = depth
	if depth == 0 {
		return 0
	}
	return descend(depth-1) + locals[depth%len(locals)]
}

func main() {
	count, err := strconv.Atoi(os.Args[1])
	if err != nil {
		panic(err)
	}
	var gates [rounds]chan struct{}
	for round := range gates {
		gates[round] = make(chan struct{})
	}
	var arrived sync.WaitGroup
	sums := make([]int, count)
	for i := range sums {
		go func(sum *int) {
			for round, gate := range gates {
				<-gate
				*sum += descend(8 * round)
				arrived.Done()
			}
		}(&sums[i])
	}
	for _, gate := range gates {
		arrived.Add(count)
		close(gate)
		arrived.Wait()
	}
	total := 0
	for _, sum := range sums {
		total += sum
	}
	fmt.Println(total)
}
