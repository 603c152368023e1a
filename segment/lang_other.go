package segment

func otherFamilies(code string) (profile, bool) {
	switch code {
	case "fi":
		return profile{
			leading:   `esim mm ns ks vrt ts ml n prof tri toim engl lat ruots huom ko em ao ed puh klo os synt yht`,
			ambiguous: `milj mrd`,
			trailing:  `jne ym yms tms eKr jKr eaa v`,
			numeric:   `nro s kpl`,
			starters:  `se ne tämä nämä hän he minä me ja mutta tai kun jos myös nyt sen on ei mitä`,
			habits:    habits{ordinals: true},
		}, true
	case "et":
		return profile{
			leading: `nt nn vt vrd st s.t s.o hr pr dr prof ingl`, trailing: `jne jm jt vms a eKr pKr`, numeric: `nr lk`,
			starters: `see need ta nad ma me ja aga kui ka on ei`,
			habits:   habits{ordinals: true},
		}, true
	case "hu":
		return profile{
			leading:   `pl ún kb ill ld vö dr prof ifj id özv Szt ford szerk ang lat gr min max tel`,
			ambiguous: `Kft Zrt Nyrt Bt Rt Kr i.e i.sz jan febr márc ápr máj jún júl aug szept okt nov dec krt u sz ker évf`,
			trailing:  `stb`,
			numeric:   `old bek`,
			starters:  `a az egy ez ezt ezek ő én mi és de vagy ha amikor mert nem is így akkor most már`,
			habits:    habits{ordinals: true, capitalOrdinals: true},
		}, true
	case "lt":
		return profile{
			leading: `pvz t.y žr plg vad prof doc dr gerb šv angl lot tel`, ambiguous: `mln mlrd tūkst g pr al sav raj`, trailing: `kt pan t.t m d proc val`,
			numeric: `nr str psl pav`, starters: `tai jis ji jie aš mes ir bet o tačiau kai jei`,
		}, true
	case "lv":
		return profile{
			leading: `piem t.i t.s t.sk sk prof doc dr plkst`, ambiguous: `milj tūkst`, trailing: `utt u.c u.tml g gs`, numeric: `nr lpp att`,
			starters: `tas tā viņš viņa es mēs un bet ja kad`,
			habits:   habits{ordinals: true},
		}, true
	case "tr", "az":
		return profile{
			leading:   `dr prof doç yrd op uzm av sn hz org korg tümg tuğg alb yzb bnb bkz örn çev haz İng Fr Alm Lat Ar`,
			ambiguous: `Şti A.Ş T.C M.Ö M.S cad sok mah apt bul Üniv yay`,
			trailing:  `vb vd yy`,
			numeric:   `no s sf md`,
			starters:  `bu şu o bir ben biz sen siz onlar ve ama fakat ancak çünkü eğer ne her daha sonra ayrıca`,
			habits:    habits{ordinals: true, capitalOrdinals: true},
		}, true
	case "el", "grc":
		return profile{
			leading:   `κ κα κκ π.χ δηλ βλ πρβλ δρ καθ Αγ λεωφ οδ περ αγγλ τηλ`,
			ambiguous: `μ.Χ εκατ δισ εκ χλμ χιλ εκδ αι Ιαν Φεβ Απρ Αυγ Σεπ Οκτ Νοε Δεκ`,
			trailing:  `κ.λπ κλπ κτλ κ.ά κ.α κ.ο.κ`,
			numeric:   `αρ αριθ σελ σ παρ κεφ άρθ εικ`,
			starters:  `ο η το οι τα ένας μια ένα αυτό αυτή αυτός και αλλά όμως αν όταν σε στο στη στην με για από δεν`,
			habits:    habits{semicolonAsks: true},
		}, true
	case "id", "ms":
		return profile{
			leading: `bpk sdr yth dr drs dra ir prof Hj Jl Kec Kab Tn Ny Pn En a.n u.p PT`, trailing: `dll dsb dst dkk`, numeric: `no hlm Rp`,
			starters: `ini itu dia ia mereka saya kami dan tetapi namun jika di pada dalam untuk`,
		}, true
	case "vi":
		return profile{leading: `TP Tp TS ThS PGS GS BS`, trailing: `v.v`, numeric: `tr`, starters: `tôi chúng ông bà nhưng và nếu khi trong các những`}, true
	case "hi", "ne", "bn", "as", "pa", "or", "sa":
		return profile{
			leading: `डॉ प्रो श्री श्रीमती कु स्व डब्ल्यू एक्स ডা ড মো ਡਾ`,
			// Writers who type a dot for the danda put it after these.
			starters: `है हैं था थी थे थीं हो हूं हूँ हुआ हुई हुए गया गई गए गयी गये की किया दी दिया ली लिया कहा रहा रही रहे होगा होगी होंगे नहीं करें सके लगा लगे छ छन् थियो হয় ছিল না করে ਹੈ ਹਨ ਸੀ`,
			habits:   habits{dandas: true},
		}, true
	case "mr", "gu":
		return profile{leading: `डॉ प्रा श्री सौ कु उदा रु इ.स ए बी सी डी के एम एन पी आर एस टी व्ही ડૉ ડો શ્રી રૂ`}, true
	case "ta", "te", "kn", "ml":
		return profile{leading: `திரு திருமதி ரூ கி.பி கி.மு மு க எம் எஸ் ஆர் என் கே பி డా శ్రీ రూ ಡಾ ಶ್ರೀ ರೂ ഡോ ശ്രീ പ്രൊഫ`}, true
	case "ar", "fa", "ur", "ps":
		return profile{leading: `أ.د ص.ب`, trailing: `م هـ ه ق.م ه.ش ه.ق إلخ الخ`}, true
	case "he", "yi": // Hebrew shortens with the geresh.
		return profile{leading: `פרופ`}, true
	case "hy":
		return profile{leading: `պրոֆ դոկտ`, trailing: `թ թթ`, habits: habits{colonEnds: true}}, true
	case "ka":
		return profile{leading: `მაგ ე.ი ე.წ წმ პროფ იხ დაახლ ძვ ახ`, trailing: `ა.შ წ სხვ`}, true
	case "th":
		return profile{leading: `ดร นพ พญ ศ รศ ผศ พ.ศ ค.ศ`, habits: habits{spaceEnds: true}}, true
	}
	return profile{}, false
}
