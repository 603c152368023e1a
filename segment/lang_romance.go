package segment

func romance(code string) (profile, bool) {
	switch code {
	case "fr":
		return profile{
			leading:   `MM Mme Mmes Mlle Mlles Mgr Pr Me St Ste p.ex c.-à-d ex env av apr bd boul resp sq coll dir trad éd`,
			ambiguous: `Cie janv févr avr juil juill oct nov déc hab al ibid suiv cit dép`,
			numeric:   `no nos art chap ch t tél réf sect par max min sept`,
			starters: `le la les l un une des du de d ce cet cette ces c il elle ils elles on nous vous je j tu son sa ses leur mon notre et mais ou donc or car
				puis ensuite alors ainsi cependant toutefois si quand lorsque comme en dans à au aux sur pour par avec après avant depuis selon tout que qui`,
		}, true
	case "es", "gl":
		return profile{
			leading: `sr sra srta sres sras dr dra lic ing arq prof profa Dña Excmo Excma Ilmo Ilma Sto Sta Gral Cnel Tte Mons Pbro Fr av avda p.ej ej
				aprox v.gr Mtro Dip`,
			ambiguous: `ud uds vd vds EE.UU CC.AA RR.HH FF.AA JJ.OO Cía Hnos dpto depto ed a.C d.C admón hab ene feb abr ago sept oct nov dic al`,
			numeric:   `núm no art arts pág págs cap apdo tfno ref máx mín s`,
			starters: `el la los las lo un una este esta estos estas esto ese esa eso él ella ellos yo nosotros su sus mi se y pero o sin además también entonces
				así si cuando como aunque en de a al con por para desde tras durante según no es fue hay qué`,
		}, true
	case "pt":
		return profile{
			leading:   `sr sra srta srs sras dr dra drs prof profa eng arq Exmo Exma Ilmo Sto Sta Gen Cel Ten Pe Dep Sen av p.ex ex aprox V.Exa`,
			ambiguous: `Ltda Lda Cia depto ed a.C d.C hab jan fev abr jun jul ago nov obs al`,
			numeric:   `n núm art arts pág págs cap séc ref inc máx mín set out dez mar`,
			starters: `o a os as um uma este esta isto esse essa isso ele ela eles elas eu nós seu sua e mas ou porém além também então assim se quando como
				em no na nos nas de do da ao com por para desde após segundo não é foi há`,
		}, true
	case "it":
		return profile{
			leading:   `sig sigg sig.ra sig.na dott dott.ssa prof prof.ssa avv ing arch geom rag on sen mons gen egr gent spett es p.es cfr ca c.d v`,
			ambiguous: `S.p.A S.r.l a.C d.C ed ab feb apr giu lug ago sett ott nov dic cit ss segg cod civ proc pen lett`,
			trailing:  `ecc`,
			numeric:   `n nn art artt pag pagg cap par tab sec co d.lgs max min all`,
			starters: `il lo la i gli le l un una uno questo questa questi quello egli lui lei loro io noi si ci e ma o però inoltre anche poi quindi così se
				quando come in nel nella di del a al da con per su dopo secondo non è chi che cosa quale qual dove`,
		}, true
	case "ca":
		return profile{
			leading:   `sr sra srta srs dr dra prof Excm Il·lm Mn St Sta av p.ex ex aprox`,
			ambiguous: `ed dept hab a.C d.C febr abr jul oct nov`,
			numeric:   `núm art pàg cap s màx mín`,
			starters:  `el la els les l un una aquest aquesta això ell ella jo i però també si quan com en de a al amb per no és`,
		}, true
	case "ro":
		return profile{
			leading:   `dl dna dra dr prof ing conf lect av gen col Sf str bd jud ex aprox cca resp`,
			ambiguous: `ed î.Hr d.Hr mil mld ian feb apr aug sept oct nov dec`,
			trailing:  `ș.a ş.a ș.a.m.d ş.a.m.d`,
			numeric:   `nr art alin lit pct pag cap sec ap bl max min`,
			starters:  `el ea ei ele eu noi un o acest această acesta aceasta și şi dar iar sau însă apoi dacă când în la de din pe cu pentru după nu este ce`,
		}, true
	case "la":
		return profile{leading: `Cn Sex Sp Ti Ser App`, numeric: `cap lib`, starters: `et sed at nam in non hic haec qui quod si cum`}, true
	}
	return profile{}, false
}
