### Что нашёл перебор.

verdict-only = Этот порядок единственный, даже при сдвигах во времени до { $slack } мс.
verdict-all =
    В программе есть гонка. При сдвигах во времени до { $slack } мс у вывода { $count } { $count ->
        [one] вариант.
        [few] варианта.
       *[other] вариантов.
    }
verdict-found =
    { $count ->
        [1] Найден один вариант вывода,
       *[other] В программе есть гонка. Найдено вариантов вывода: { $count },
    } но { $limit ->
        [outcomes] перебор упёрся в лимит на число вариантов.
        [stopped] один из запусков был прерван.
       *[work] перебор упёрся в лимит работы (запусков: { $runs }).
    } Могут быть и другие.
outcome-likely = Это наиболее вероятный порядок.
outcome-caused = В этом запуске { $causes }.
outcome-named = Вариант { $name } получается в запуске, где { $causes }.

## Подписи: чем вариант отличается от наиболее вероятного

label-likely = вероятный
label-before = «{ $moved }» перед «{ $other }»
label-after = «{ $moved }» после «{ $other }»
label-adds = печатает { $text }
label-omits = не печатает { $text }
label-exit-code = завершается с кодом { $code }

## Части предложения: чем запуск отличается от наиболее вероятного

cause-timer-not-due = время таймера { $place } ещё не подошло
cause-timer-already-due = время таймера { $place } уже подошло
cause-timer-set-later = к установке таймера { $place } часы ушли вперёд на { $ms } мс
cause-clock-read-later = часы { $place } были прочитаны на { $ms } мс позже
cause-io-sooner = вызов `{ $api }` { $place } завершился раньше
cause-io-later = вызов `{ $api }` { $place } завершился позже
cause-quick-start = первый вызов `{ $api }`, обычно медленный, прошёл мгновенно
cause-slow-start = первый вызов `{ $api }` занял от 9 до 15 мс, как бывает в некоторых сборках Node
cause-and = { $first }, а { $second }
cause-more = есть и другие сдвиги ({ $count })
