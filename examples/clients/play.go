// Plays three games through a generated client. See docs/clients.md.
package main

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"play/lcr"
)

var (
	api *lcr.APIClient
	ctx = context.Background()
)

func ok[T any](answer *T, _ *http.Response, err error) *T {
	var refusal *lcr.GenericOpenAPIError
	if errors.As(err, &refusal) {
		log.Fatalf("%s: %s", err, refusal.Body())
	} else if err != nil {
		log.Fatal(err)
	}
	return answer
}

func secret() string {
	bytes := make([]byte, 32)
	if _, err := rand.Read(bytes); err != nil {
		log.Fatal(err)
	}
	return fmt.Sprintf("%x", bytes)
}

func create(setup lcr.NewGameRequest) *lcr.Update {
	return ok(api.GamesAPI.CreateGame(ctx).NewGameRequest(setup).Execute())
}

func finish(update *lcr.Update, dealerKey lcr.NullableString) lcr.State {
	for update.Next != nil {
		if due := update.Next; due.Action == lcr.ACTION_TAKE {
			choice := lcr.TakeRequest{State: update.State, DealerKey: dealerKey, Take: due.Seats[:due.GetChips()]}
			update = ok(api.GamesAPI.Take(ctx).TakeRequest(choice).Execute())
		} else {
			throw := lcr.RollRequest{State: update.State, DealerKey: dealerKey}
			update = ok(api.GamesAPI.Roll(ctx).RollRequest(throw).Execute())
		}
	}
	return update.State
}

func main() {
	settings := lcr.NewConfiguration()
	settings.Servers[0].URL = "http://127.0.0.1:8000"
	if len(os.Args) > 1 {
		settings.Servers[0].URL = os.Args[1]
	}
	api = lcr.NewAPIClient(settings)

	setup := lcr.NewGameRequest{Players: []lcr.PlayerSetup{{Name: "Émile Łukasz"}, {Name: "Иван"}, {Name: "太郎"}, {Name: "Sam’s 🎲"}}}
	end := finish(create(setup), lcr.NullableString{})
	var names []string
	for _, player := range end.Players {
		names = append(names, player.Name)
	}
	fmt.Println("players:", strings.Join(names, ", "))
	fmt.Printf("open game: seat %d wins\n", end.GetResult().WinnerSeat)

	seed := secret()
	setup.Players[0].SetSeedHash(fmt.Sprintf("%x", sha256.Sum256([]byte(seed))))
	setup.SetRules(lcr.RulesSetup{Variant: lcr.VARIANTID_WILD})
	stakes := lcr.Stakes{ChipValue: 1_000_000_000_000, Currency: "coins"}
	stakes.SetFeeBasisPoints(250)
	setup.SetStakes(stakes)
	setup.SetSealed(true)
	setup.SetReceipts(true)
	setup.SetAllowLeaving(true)
	setup.SetDealerKey(secret())

	start := create(setup).State
	revealing := lcr.RevealRequest{State: start, DealerKey: setup.DealerKey, Seeds: []lcr.PlayerSeed{{Seat: 0, Seed: seed}}}
	begun := ok(api.FairnessAPI.Reveal(ctx).RevealRequest(revealing).Execute())
	leaving := lcr.LeaveRequest{State: begun.State, DealerKey: setup.DealerKey, Seat: 3}
	end = finish(ok(api.GamesAPI.Leave(ctx).LeaveRequest(leaving).Execute()), setup.DealerKey)
	house := ok(api.FairnessAPI.ListPublicKeys(ctx).PublicKeysRequest(lcr.PublicKeysRequest{DealerKey: setup.GetDealerKey()}).Execute())
	record := lcr.VerifyRequest{Start: start, End: end}
	record.SetPublicKey(house.Keys[0].PublicKey)
	record.SetSeen(lcr.SeenState(begun.State))
	verdict := ok(api.FairnessAPI.Verify(ctx).VerifyRequest(record).Execute())
	if !verdict.Valid {
		log.Fatal(verdict.GetDetail())
	}
	fmt.Printf("game with receipts: seat %d wins, verified, fee %d\n", end.GetResult().WinnerSeat, verdict.GetFee())

	callingOff := lcr.VoidRequest{State: create(setup).State, DealerKey: setup.DealerKey}
	void := ok(api.GamesAPI.VoidGame(ctx).VoidRequest(callingOff).Execute())
	fmt.Printf("%s game: seat 0 gets back %d\n", void.State.GetNoWinner(), void.Payouts[0].PaidOut)
}
