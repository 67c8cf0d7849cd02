### Что дал поиск запуска со сбоем.

check-title = Эта программа может дать сбой
check-show = Показать этот запуск
check-back = Вернуться к обычному запуску
check-proved = Сбоя нет ни при каких задержках.
check-none-found =
    Сбой не найден за { $runs } { $runs ->
        [one] запуск.
        [few] запуска.
       *[other] запусков.
    }
check-outputs =
    { $count } { $count ->
        [one] вариант
        [few] варианта
       *[other] вариантов
    } { $vary ->
        [yes] вывода
       *[no] порядка
    }, { $count ->
        [2] оба без сбоя.
       *[other] все без сбоя.
    }
check-undecided = Запусков, которые Hexloop не довёл до конца: { $count }. Их исход неизвестен.
check-listening = Сервер продолжает слушать порт, и зависанием это не считается.
check-io-hint = У каждого таймера оставалась его задержка. Если таймер заменяет ввод-вывод, который может занять любое время, поставьте в его строке `// hexloop: io`.

## Сбой. $what — метка, возможно с местом.

failure-crash = падает: { $gist }
failure-test = проваливает тест «{ $name }»: { $gist }
failure-exit-code = завершается с кодом { $code }
failure-hang = не завершается
failure-runaway = работает, пока не упрётся в лимит Hexloop
failure-at = { $what } ({ $place })
failure-with-timing = Есть запуск, который { $what }. Так бывает, когда { $timing }.
failure-by-default = При обычных задержках программа { $what }. При других сбоя нет.
failure-always = При любых задержках программа { $what }.
failure-so-far = При обычных задержках программа { $what }. Запусков без сбоя не нашлось (проверено: { $runs }).

## Чем запуск отличается от обычного

twist-random = случайное значение { $place } приходится на { $percent }% своего диапазона
twist-random-low = случайное значение { $place } близко к наименьшему
twist-random-high = случайное значение { $place } близко к наибольшему
twist-slow-job = `{ $api }` { $place } выполняется на { $time } дольше
twist-late-event = сеть отвечает коду { $place } на { $time } позже
twist-late-connection = одно соединение опаздывает на { $time }
twist-wait = ожидание { $place } длится { $time }
twist-stall = процесс замирает на { $time }
twist-stall-at = процесс замирает на { $time } { $place }
twist-node = собственная работа Node занимает не столько времени, сколько обычно
twist-repeated =
    { $clause } ({ $count } { $count ->
        [few] раза
       *[other] раз
    })
twist-and = { $first }, а { $second }
twist-more =
    кроме того, есть ещё { $count } { $count ->
        [one] отличие
        [few] отличия
       *[other] отличий
    }

## Ошибка в запуске, который завершился без сбоя

hazard-title =
    { $topic ->
        [stale] Значение устаревает, пока вызов ждёт
        [repeated] Одна и та же работа идёт дважды
       *[stuck] Вечный await
    }
hazard-stale = Вызов читает `{ $name }` { $place } и потом полагается на прочитанное, хотя другой вызов уже изменил значение.
hazard-repeated = Два вызова ничего не находят в `{ $name }` { $place }, и оба берутся за одну и ту же работу.
hazard-stuck = У процесса кончается работа, и он завершается, хотя вызов всё ещё ждёт { $place }.
hazard-timing = Так бывает, когда { $timing }.
hazard-fix =
    { $topic ->
        [stale] Читайте и записывайте без ожидания между ними или выполняйте вызовы по очереди.
        [repeated] Сохраните промис до того, как ждать его: тогда второй вызов дождётся той же работы.
       *[stuck] Убедитесь, что каждая ветка завершает промис или снимает блокировку.
    }
hazard-headline = { $title }. { $text } { $fix }

## Строки рассказа о гонке

actor-named = `{ $call }`
actor-unnamed = функция { $place }
actor-top-level = код верхнего уровня
actor-numbered = { $name } (вызов { $number })
beat-via = { $place } (из вызова { $via })
beat-reads = { $actor } читает `{ $subject }` { $place } и получает `{ $value }`
beat-writes = { $actor } изменяет `{ $subject }` { $place }: теперь там `{ $value }`
beat-asks = { $actor } вызывает `{ $subject }` { $place } и получает `{ $value }`
beat-changes = { $actor } вызывает `{ $subject }` { $place }: теперь там `{ $value }`
beat-file-read = { $actor } читает `{ $value }` из `{ $subject }` { $place }
beat-file-seen = { $actor } находит `{ $subject }` через `{ $value }` { $place }
beat-file-failed = { $actor } получает `{ $value }` для `{ $subject }` { $place }
beat-file-emptied = { $actor } оставляет `{ $subject }` пустым { $place }
beat-file-written = { $actor } пишет в `{ $subject }` { $place }: теперь там `{ $value }`
beat-file-made = { $actor } создаёт `{ $subject }` через `{ $value }` { $place }
beat-file-removed = { $actor } убирает `{ $subject }` через `{ $value }` { $place }
beat-waits-for-ever = { $actor } навсегда остаётся на `{ $code }` { $place }.
beat-alone = { $deed }.
beat-then-waits = { $deed }, а затем ждёт на `{ $code }` { $place }.
beat-parting = Этот запуск расходится с успешным, когда управление получает { $actor }, а не { $other }.
beat-in-passing-run = В успешном запуске это значение — `{ $value }`.
