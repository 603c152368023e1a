package segment

func slavic(code string) (profile, bool) {
	switch code {
	case "pl":
		return profile{
			leading: `np tzn tj tzw m.in prof dr hab inż mgr doc red ks bp abp św gen płk ppłk mjr kpt por ppor sierż mec dyr im ul al pl woj pow gm godz ok
				ang łac niem franc ros gr zob wg ds dot tel ur zm pt ps pn płn płd wsch zach śp nadkom podinsp asp`,
			ambiguous: `sp wyd przyp oprac tłum proc tys mln mld`,
			trailing:  `itd itp r w n.e p.n.e zł br ub o.o cdn jw`,
			numeric:   `nr art ust pkt poz par str s rys tab rozdz t lit min maks`,
			starters:  `to ten ta te on ona oni ja my w we na z ze do po od za przez dla o a i ale jednak nie czy jak co gdy kiedy jeśli tak jest był była`,
			habits:    habits{ordinals: true},
		}, true
	case "cs", "sk":
		return profile{
			leading: `např napr tzn tj tzv resp popř příp príp mj cca prof doc ing mgr bc MUDr JUDr PhDr RNDr MVDr PaedDr sv gen plk pplk mjr kpt por ul nám
				angl lat něm zn viz vč zejm`,
			ambiguous: `spol s.r.o a.s mil mld tis hod vyd pozn stol ml st CSc DrSc`,
			trailing:  `atd atď apod aj n.l Sb Zb`,
			numeric:   `č čl odst ods písm str s obr tab kap r roč max min`,
			starters:  `to ten ta tento tato toto on ona oni já ja my v ve vo na z ze do po od za pro pre o a i ale však jak ako co čo když keď pokud je byl bol podle`,
			habits:    habits{ordinals: true},
		}, true
	case "sl", "hr", "bs", "sr", "sh", "cnr":
		return profile{
			leading: `npr tj tzv oz t.i prof dr mr mag doc dipl ing inž g gđa gđica gosp sv gen ul engl angl lat tel
				нпр тј тзв проф др мр доц дипл инж г гђа св ген ул енгл лат тел`,
			ambiguous: `d.o.o d.d a.d mil mlrd god izd год изд`,
			trailing:  `itd ipd idr sl итд сл`,
			numeric:   `br št čl st str tab бр чл ст стр`,
			starters: `to taj ta ovo ovaj ova on ona oni ja mi u v na iz za od po o a i in ali međutim ako kada kako što šta prema
				то тај ово овај он она они ја ми у на из за од по а и али међутим ако када како`,
			habits: habits{ordinals: true},
		}, true
	case "ru", "be", "kk", "ky":
		return profile{
			leading: `т.е т.к т.н т.ч напр см ср им ул пр просп пер пл наб пос дер оз проф акад доц канд тов гр св ген англ лат нем фр франц греч итал исп ок
				зам зав нач реж`,
			ambiguous: `тыс млн млрд трлн обл ред изд прим пер род ум янв февр апр авг сент окт нояб дек кв корп мин сек чел ст о р с`,
			trailing:  `т.д т.п др гг вв н.э руб коп долл шт экз`,
			numeric:   `стр рис табл гл п пп ч т д тел макс`,
			starters: `это этот эта эти он она оно они я мы вы его её ее их в во на с со из по для при после до от к у о а и но однако также если когда как что
				так там здесь не все тем`,
		}, true
	case "uk":
		return profile{
			leading:   `напр див пор ім вул просп пров пл смт проф акад доц св ген англ лат нім фр т.зв т.ч м`,
			ambiguous: `тис млн млрд обл ред вид прим ст с о`,
			trailing:  `т.д т.п ін р рр н.е грн коп дол`,
			numeric:   `стор рис табл п ч т буд кв тел`,
			starters:  `це цей ця ці він вона воно вони я ми ви у в на з із за для після до від а і й але проте однак також якщо коли як що не`,
		}, true
	case "bg", "mk":
		return profile{
			leading:   `т.е т.нар напр вж ул бул пл гр о с ж.к проф акад доц инж арх ген полк св англ лат вкл зам ст.н.с`,
			ambiguous: `хил млн млрд обл ред изд бр кв`,
			trailing:  `т.н др пр г гг год в лв ст ч`,
			numeric:   `чл ал стр фиг табл гл т тел бл ап`,
			starters:  `това този тази тези той тя то те аз ние в във на с със за от по при след до а и но обаче ако когато как какво че не според`,
		}, true
	}
	return profile{}, false
}
