package adaptive

// A vocabulary numbers keys in the order in which they come.
type vocabulary struct {
	keys  []key
	slots []int32 // an open hash table of numbers plus one
}

// find returns the number of k, or -1.
func (v *vocabulary) find(k key) int32 {
	if len(v.slots) == 0 {
		return -1
	}
	return v.slots[v.slot(k)] - 1
}

func (v *vocabulary) slot(k key) int {
	mask := len(v.slots) - 1
	s := int(k>>33) & mask
	for v.slots[s] != 0 && v.keys[v.slots[s]-1] != k {
		s = (s + 1) & mask
	}
	return s
}

// add returns the number of k, which it makes if need be.
func (v *vocabulary) add(k key) int32 {
	if 2*len(v.keys) >= len(v.slots) {
		v.slots = make([]int32, max(1024, 4*len(v.slots)))
		for id, k := range v.keys {
			v.slots[v.slot(k)] = int32(id + 1)
		}
	}
	s := v.slot(k)
	if v.slots[s] == 0 {
		v.keys = append(v.keys, k)
		v.slots[s] = int32(len(v.keys))
	}
	return v.slots[s] - 1
}
