type PAN_NAME_state struct {
	active, limit int64
	journal       string
}

var PAN_NAME_loops int64
var PAN_NAME_seen pansync.Map
var PAN_NAME_trial = func() PAN_NAME_state {
	setting, isSet := panos.LookupEnv("PAN_TRIAL")
	if !isSet {
		setting = PAN_DEFAULT
	}
	words := panstrings.SplitN(setting, " ", 3)
	active, _ := panstrconv.ParseInt(words[0], 10, 64)
	limit, _ := panstrconv.ParseInt(words[1], 10, 64)
	return PAN_NAME_state{active, limit, words[2]}
}()

func PAN_NAME_write(line string) {
	if journal, err := panos.OpenFile(PAN_NAME_trial.journal, panos.O_WRONLY|panos.O_APPEND|panos.O_CREATE, 0600); err == nil {
		journal.WriteString(line + "\n")
		journal.Close()
	}
}

func PAN_NAME(number int64) bool {
	trial := &PAN_NAME_trial
	if number == 0 {
		loops := panatomic.AddInt64(&PAN_NAME_loops, 1)
		if loops == trial.limit {
			PAN_NAME_write("overrun")
			panos.Exit(1)
		}
		if trial.active == 0 && loops >= 1024 && loops&(loops-1) == 0 {
			PAN_NAME_write("loops\t" + panstrconv.FormatInt(loops, 10))
		}
		return false
	}
	if trial.active == 0 || trial.active == number {
		if _, isSeen := PAN_NAME_seen.LoadOrStore(number, true); !isSeen {
			PAN_NAME_write("hit\t" + panstrconv.FormatInt(number, 10))
		}
	}
	return number == trial.active
}
