# Model-written replies in other languages. A language can't be guessed from the others, so none is held out.
# Words that mean yes in one language and no in another ("tak", "jo", "ne") are `unreadable`.
"yes": |
  sí | si | sí, claro | claro | claro que sí | por supuesto | sí, es ese | eso es | correcto | exacto | así es | sí, gracias | vale | cómo no | sin duda | sí señor
  oui | ouais | oui, c'est ça | bien sûr | tout à fait | exactement | c'est ça | oui merci | absolument | mais oui | d'accord | sans aucun doute
  ja | jawohl | ja, genau | genau | richtig | stimmt | natürlich | ja klar | ja bitte | ja, das ist es | auf jeden fall | na klar | sicher
  sì | certo | esatto | sì, è quello | certamente | giusto | sim | isso | isso mesmo | com certeza | sim, é esse | claro que sim
  jazeker | ja hoor | klopt | javisst | ja tack | ja tak | kyllä | joo | igen | ano | áno | da | evet | tabii | iya | oo | opo | ndiyo | vâng
  desde ya | seguro que sí | efectivamente | no hay duda | exactamente | bien entendu | effectivement | ouep | jep | jup | jo klar | ganz genau | zweifellos | freilich | natuurlijk | senza dubbio | sem dúvida | sii | siii | jaa
  да | да, конечно | конечно | верно | так | ναι | כן | نعم | أيوه | بله | हाँ | जी हाँ | haan | haan ji | はい | うん | そうです | hai | 是 | 是的 | 对 | 예 | shi de | 네 | 응
  selbstverständlich ja | aber sicher | ja, das stimmt | évidemment que oui | oui, c'est lui | sí, ese mismo es | sì, proprio quello | sim, exatamente | evet, o | ja, precis | ναι, σωστά | はい、そうです | 对，就是它
"no": |
  keinesfalls | nein, das ist es nicht | das ist falsch | ce n'est pas lui | no, ese no es | non è così | não é não | o değil | hayır, değil | ei se ole | to nie to | nej, det är det inte | όχι, λάθος | いいえ、違います | 不是这个 | это не то
  no, no es | claro que no | para nada | no es ese | por supuesto que no | no, gracias | de ninguna manera | no, el otro | no, la roja | qué va | tampoco | no señor | nunca | incorrecto | seguro que no | ni de broma | en absoluto | nada que ver | obviamente no | évidemment que non | ganz und gar nicht | bestimmt nicht | niemals | absoluut niet | bilkul nahin
  non | non merci | pas du tout | mais non | ce n'est pas ça | bien sûr que non | absolument pas | non, l'autre | pas vraiment | certainement pas | non, le bleu | pas celui-là | faux
  nein | nee | nö | nein danke | auf keinen fall | natürlich nicht | sicher nicht | stimmt nicht | falsch | nicht wirklich | leider nicht | nein, das andere | gar nicht | nicht richtig | ja, nein
  assolutamente no | certo che no | non è quello | per niente | sbagliato | não | nao | claro que não | não é esse | de jeito nenhum | certamente não | errado
  neen | nee hoor | zeker niet | klopt niet | nej | nej tack | nei | ei | nem | nie | nu | hayır | hayir | yok | tidak | bukan | hindi po | hapana | không | nyet | niet
  нет | конечно нет | да нет | неверно | ні | όχι | ochi | לא | لا | نه | नहीं | nahi | nahin | いいえ | いや | ちがいます | iie | 不 | 不是 | 不对 | bu shi | 아니요 | 아니 | aniyo
unsure: |
  ich habe keine idee | ich hab keine ahnung | das kann ich nicht sagen | ich kann es nicht sehen | je n'en ai aucune idée | je n'arrive pas à voir | no tengo la menor idea | non ne ho idea | não faço ideia | ik heb geen idee
  no sé | no se | no lo sé | ni idea | quizás | tal vez | no estoy seguro | no estoy segura | puede ser | a lo mejor | no tengo idea | no entiendo | no me acuerdo | yo no sé | no sabría decir | no puedo ver
  je ne sais pas | je sais pas | sais pas | chais pas | aucune idée | peut-être | pas sûr | je ne suis pas sûre | je ne comprends pas | ça dépend
  ich weiß nicht | weiß nicht | weiss nicht | keine ahnung | vielleicht | jein | nicht sicher | ich bin mir nicht sicher | kann sein
  non lo so | non so | forse | boh | non sono sicuro | non capisco | no sé si es eso | no lo tengo claro | no tengo ni idea | no sabría decirte | no lo veo | no estoy tan seguro | no sé cuál | no importa | je ne sais pas trop | je ne vois pas | j'en sais rien | weiß ich nicht | keinen schimmer | non saprei | non ho idea | não lembro | não sei dizer | não sei | nao sei | talvez | sei lá | não tenho certeza
  ik weet het niet | weet niet | geen idee | misschien | vet inte | kanske | ved ikke | en tiedä | nem tudom | nie wiem | może | nevím | nu știu | ne znam | bilmiyorum | belki | tidak tahu | mungkin | sijui | không biết
  не знаю | я не знаю | может быть | не уверен | δεν ξέρω | ίσως | לא יודע | لا أعرف | ربما | पता नहीं | pata nahi | shayad | たぶん | わからない | わかりません | 모르겠어요 | wakaranai | 不知道 | 我不知道 | 也许 | 몰라요
probably_yes: |
  creo que sí | je crois que oui | je pense que oui | ich glaube schon | ich denke ja | penso di sì | acho que sim | ik denk het wel | думаю да
probably_no: |
  creo que no | no creo | je ne crois pas | je pense que non | ich glaube nicht | eher nicht | non credo | penso di no | acho que não | ik denk het niet | думаю нет
unreadable: |
  tak | jo | ne | po | no tak | no jo | no pewnie | no jasne | no niin | no da | nu da | doch | ara | ki | diakh | voch | ayo | ioe | leai | aole | kao | bai | ez | yebo | cha | hapo | jā | nē | taip | jah | já | ydy | nac ydy | níl | iva | le | haa | maya | illai | aamaam | hoina | chai | mai chai | ügüi | joq | ewe | hayi | rara | beeni
  ใช่ | ไม่ | კი | არა | այո | ոչ | হ্যাঁ | না | ஆம் | இல்லை | አዎ
  asdf | asdfghjkl | qwerty | jkjkjk | xcvb | sdfsdf | aaaaaa | zzzz | lorem ipsum dolor | fjdksla | hjkl hjkl | blah blah | ;lkj | @#$% | 8f3k2 | [inaudible] | [music] | [blank_audio] | (background noise) | <unk> | null | undefined
