package segment

func germanic(code string) (profile, bool) {
	switch code {
	case "en":
		return profile{
			leading: `mr mrs Ms dr prof Messrs Mme Mt Ft Gen Gov Sen Sens Rep Reps Rev Revd Hon Pres Lt Lieut Col Maj Capt Cmdr Cdr Adm Brig Sgt Cpl
				Pvt Pfc Spc Supt Insp Det Amb Atty Fr Msgr Rt Drs Profs viz v vs approx esp incl excl eg ie cf Asst Assoc attn`,
			ambiguous: `st Sr jr Co inc ltd corp Plc Assn dept Univ Inst Natl Intl Govt govt ave Blvd Rd Hwy Sq Ste Esq al ed eds trans repr Ala Ariz Calif
				Colo Conn Fla Ga Kan Ky Md Mich Minn Mont Neb Nev Okla Tenn Va Vt Wis Wyo Jan Feb Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues
				Thu Thur Thurs Fri misc resp ibid u.s u.k d.c`,
			trailing: `etc oz lb lbs ft sq yd mph hr hrs yr yrs mins pt pts qt tsp tbsp pkg cit seq ff`,
			numeric: `no nos art arts para paras par sec secs sect subsec ch chap chaps cl fig figs tab eq eqs eqn vol vols pp pg pt ref refs reg
				ver rev ex ext est max min ca c fl b d apt rm app Mar Sat Sun Wed Rs Stat Supp Doc Res Ser Ill Mass jan feb aug sept oct nov dec`,
			starters: `the a an this that these those it its he she we they i you his her our their my your there here what who why how when where which
				while if although though because since as but and or so yet however also then thus therefore meanwhile moreover in on at for from with
				by to after before during despite under some many most all each both one such not do does did is are was were have has had can could
				would should please let now today yes thanks see nobody nothing none everyone everybody everything someone somebody something anyone
				another other others several few every afterwards later nevertheless instead otherwise unfortunately finally once unless whether`,
		}, true
	case "de", "gsw", "lb":
		return profile{
			leading: `z.B d.h u.a i.d.R i.V.m i.S.d i.S.v z.T z.Z z.Zt u.U v.a o.g s.a i.A i.V a.D bzw vgl ggf ggfs evtl inkl exkl zzgl abzgl bzgl bspw sog
				ca gem lt geb gest verh ehem insb insbes allg entspr eigtl einschl ausschl Hr Hrn Fr Frl Dipl Ing Mag St Hl hl Hrsg hrsg med jur phil
				rer nat h.c dt engl frz franz lat griech ital span russ kath ev evang staatl techn zw Fa Gebr mind urspr versch`,
			ambiguous: `Mio Mrd Mill Tsd Jh Jhd Jahrh Chr Str str Std Min Sek Pkt Abt Anm Aufl Ausg Bde Bsp Co Tel Verf Jg Pf Fam Jan Feb Febr Apr Aug Sep
				Sept Okt Nov Dez e.V a.M jun sen MwSt u.v.m u.v.a o.Ä u.Ä o.ä u.ä s.o s.u a.a.O ebd dgl usw usf f ff max min Ges Bez Kfm Nachf`,
			numeric: `Nr Nrn Art Abs Abb Tab Kap Bd S Ziff Rn Rdnr Az Anh Anl Buchst lit Gl Rz ABl BGBl rd Mo Di Mi Do Sa So`,
			starters: `der die das den dem des ein eine einer einen einem eines er sie es wir ich du ihr man dies diese dieser dieses diesen sein seine ihre
				mein meine unser unsere und aber oder doch denn dann da dort hier so auch nur noch schon nun jetzt danach dabei damit daher deshalb dazu
				außerdem allerdings jedoch zudem wenn als weil ob obwohl während was wer wie wo warum in im an am auf aus bei beim mit nach von vom vor
				zu zum zur für um über unter durch seit bis ab nicht kein keine alle viele bitte`,
			determiners: `der die das den dem des am im vom zum zur beim ins ein eine einen einem einer eines sein seine seinen seinem seiner seines ihr ihre
				ihren ihrem ihrer ihres jeden jedem jeder jedes`,
			habits: habits{ordinals: true, capitalOrdinals: true, capitalNouns: true},
		}, true
	case "nl", "af":
		return profile{
			leading:   `dhr mevr mw mej mr dr drs ir ing prof ds St bijv bv d.w.z o.a m.a.w i.p.v i.v.m m.b.t t.a.v t.o.v n.a.v a.d.h.v vgl zgn resp incl excl ca ong evt mnr`,
			ambiguous: `jr sr b.v n.v Chr jl mln mld red afd jan feb febr apr aug sep sept okt nov dec`,
			trailing:  `enz ens e.d e.a e.v`,
			numeric:   `nr art blz pag hfst par afb max min`,
			starters:  `de het een dit dat deze die hij zij ze wij we ik je u er hier daar en maar of want dus toen dan ook als omdat in op aan bij met na voor om wat wie hoe`,
		}, true
	case "sv":
		return profile{
			leading:   `t.ex bl.a d.v.s dvs s.k p.g.a pga t.o.m fr.o.m f.d m.a.o jfr resp inkl exkl ca ang enl ev prof dr hr tf kl`,
			ambiguous: `jan feb febr apr aug sep sept okt nov dec avd red uppl milj`,
			trailing:  `osv o.s.v m.m m.fl o.d e.d f.Kr e.Kr kr st proc`,
			numeric:   `nr sid s kap tab prop mom max min`,
			starters:  `den det de en ett denna detta dessa han hon vi jag du ni man här där och men eller så då nu om när för att i på av med till från under efter vad hur`,
		}, true
	case "da", "no", "nb", "nn":
		return profile{
			leading:   `f.eks bl.a dvs pga mht ifm ifb iht vha vedr jf jfr hhv inkl ekskl ca evt ang hr fr frk dr prof adm dir kl pr fhv tidl cand Skt kgl t.o.m f.o.m`,
			ambiguous: `jan feb apr aug sep sept okt nov dec des mio mia mill mrd afd avd red udg utg`,
			trailing:  `osv m.m m.fl mv m.v o.l o.a e.l f.Kr e.Kr kr pct pst`,
			numeric:   `nr stk s kap pkt art tlf maks min`,
			starters:  `den det de en et denne dette disse han hun vi jeg du man her der og men eller så da nu nå hvis når for at i på af av med til fra efter etter hvad hva`,
			habits:    habits{ordinals: true},
		}, true
	case "is", "fo":
		return profile{
			leading:  `t.d þ.e þ.e.a.s m.a sbr skv u.þ.b hr dr sr próf kl`,
			trailing: `o.s.frv o.fl kr millj`,
			numeric:  `nr bls gr mgr`,
			starters: `hann hún það þeir þær þau við ég þetta en og í á ef þegar`,
			habits:   habits{ordinals: true},
		}, true
	}
	return profile{}, false
}
