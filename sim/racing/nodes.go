package racing

import (
	"github.com/espalier-bt/espalier/runtime"
)

type none = runtime.NoState

func addNodes(lib *runtime.Library) {
	doc := runtime.Doc
	runtime.AddService[watchHazards, none](lib, "racing.WatchHazards", "Watch for a {hazard}",
		doc("Writes the car or obstacle that this car would hit, on its way to its lane or along it. A car alongside, or ahead at the same speed, is none."))
	runtime.AddService[watchBottles, none](lib, "racing.WatchBottles", "Watch for a {bottle}",
		doc("Writes the nitro bottle that is fewest lanes away, of those that the car can still steer to."))
	runtime.AddService[watchRivals, none](lib, "racing.WatchRivals", "Watch for a {rival}", doc("Writes the nearest racer ahead."))
	runtime.AddService[watchTrack, none](lib, "racing.WatchTrack", "Watch the track", doc("Writes what the track does next."))
	runtime.AddService[watchGauges, none](lib, "racing.WatchGauges", "Watch the gauges", doc("Writes what a player would read off the screen."))

	runtime.AddTask[keepLane, none](lib, "racing.KeepLane", "Keep to the lane", doc("Chooses the lane that the car is in. It never ends."))
	runtime.AddTask[dodge, none](lib, "racing.Dodge", "Dodge",
		doc("Chooses the nearest free lane, and slows down for whatever is still in the way. It never ends."))
	runtime.AddTask[fetchBottle, none](lib, "racing.FetchBottle", "Steer for the {bottle}",
		doc("Chooses a bottle's lane, whatever else is in it. It succeeds when the bottle is taken or passed."))
	runtime.AddTask[tail, chase](lib, "racing.Tail", "Tail the {rival} for {seconds} s",
		doc("Follows a car closely, in its slipstream. It succeeds after that long within the gap, and fails if the car is lost."))
	runtime.AddTask[overtake, chase](lib, "racing.Overtake", "Overtake the {rival}",
		doc("Pulls into a free lane right beside a car, and succeeds once past it."))

	runtime.AddTask[followTrack, none](lib, "racing.FollowTrack", "Follow the track",
		doc("Works the wheel and the pedals to hold the chosen lane, braking for bends. It never ends."))
	runtime.AddTask[drift, none](lib, "racing.Drift", "Drift through the bend",
		doc("Follows the track, but takes bends in a drift, which holds a tighter line and so is faster. It never ends."))

	runtime.AddTask[fireNitro, none](lib, "racing.FireNitro", "Fire the nitro",
		doc("Presses the nitro button: once to burn a bottle, and again within the window for the second stage. It fails if that lights nothing."))
	runtime.AddTask[brake, none](lib, "racing.Brake", "Brake to {speed} m/s", doc("Brakes, and succeeds at that speed."))
	runtime.AddTask[readSetting, none](lib, "racing.ReadSetting", "Read the race's {setting}", doc("Copies one of the race's settings to a key."))
	runtime.AddTask[playEffect, none](lib, "racing.PlayEffect", "Play {effect}", doc("Shows an effect on the car for a moment."))
	runtime.AddTask[retire, none](lib, "racing.Retire", "Leave the track", doc("Removes the car, and stops its tree. The race is over when no car is left."))
}

// seat is what a node acts through: the race, and its agent's car.
type seat struct {
	*race
	*car
	number int
}

// seatOf fails the node if its agent has no car.
func seatOf(c *runtime.Context) (seat, bool) {
	r, ok := c.Game().(*race)
	if !ok || c.Agent().ID() >= r.racers {
		c.Fail(`this node needs a car: set the scenario's world to "racing"`)
		return seat{}, false
	}
	return seat{r, &r.cars[c.Agent().ID()], c.Agent().ID()}, true
}

func (s seat) named(entity int) runtime.Entity {
	name, _ := s.entity(entity)
	return name
}
